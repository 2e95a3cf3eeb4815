<script setup lang="ts">
import { Copy, Download, FileText, Pencil, Settings, Share2, Trash2 } from '@lucide/vue';
import type { FormSummary } from '@waybill/contracts';
import { RouterLink, useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useDownload } from '../../composables/useDownload';
import HealthBadge from '../../deliveries/HealthBadge.vue';
import { count, plural } from '../../format/numbers';
import { useSignIn } from '../../stores/sign-in';
import { UiBadge, UiIconTile, UiMenu, UiMenuItem, UiTime } from '../../ui';
import FormStateBadge from '../form/FormStateBadge.vue';
import ManagedBadge from '../form/ManagedBadge.vue';
import RestrictedBadge from '../form/RestrictedBadge.vue';
import { useDeleteForm } from '../form/useDeleteForm';
import RecentResponses from './RecentResponses.vue';

const { form } = defineProps<{ form: FormSummary }>();
const emit = defineEmits<{ offerDestinations: [] }>();
const signIn = useSignIn();
const router = useRouter();
const remove = useDeleteForm();
const download = useDownload();
const exportForm = () => download.run(api.file('/api/v1/forms/{id}/export', { path: { id: form.id } }));
const duplicate = useAction(async () => {
  if (form.destinationCount > 0) return emit('offerDestinations');
  const copy = await api.post('/api/v1/forms/{id}/duplicate', { path: { id: form.id } });
  await router.push(`/forms/${copy.id}/build`);
  return 'Form duplicated';
});
</script>

<template>
  <tr>
    <td class="wide">
      <div class="identity row">
        <UiIconTile :icon="FileText" />
        <div>
          <div class="row wrap">
            <RouterLink :to="`/forms/${form.id}${form.published ? '' : '/build'}`" class="name title-link">{{
              form.name
            }}</RouterLink>
            <FormStateBadge v-if="form.closed || !form.published" :form />
            <UiBadge v-else-if="form.unpublishedChanges">Unpublished changes</UiBadge>
            <ManagedBadge :form />
            <RestrictedBadge :form />
          </div>
          <p class="muted">
            {{ form.destinationCount > 0 ? plural(form.destinationCount, 'destination') : 'No destinations' }}
          </p>
        </div>
      </div>
    </td>
    <td>
      <div class="row" :class="{ wrap: form.mailNotSent }">
        <HealthBadge :health="form.health" :mail-not-sent="form.mailNotSent" />
        <RouterLink v-if="form.failedCount > 0" :to="`/forms/${form.id}/activity`" class="failed">
          {{ count(form.failedCount) }} undelivered
        </RouterLink>
      </div>
    </td>
    <td><RecentResponses v-if="form.lastSubmissionAt" :form /></td>
    <td class="muted">
      <UiTime v-if="form.lastSubmissionAt" :at="form.lastSubmissionAt" />
      <template v-else>No responses yet</template>
    </td>
    <td class="actions">
      <UiMenu :label="`Actions for ${form.name}`">
        <UiMenuItem v-if="signIn.canManage" :icon="Pencil" @select="router.push(`/forms/${form.id}/build`)"
          >Edit</UiMenuItem
        >
        <UiMenuItem :icon="Share2" @select="router.push(`/forms/${form.id}/share`)">Share</UiMenuItem>
        <UiMenuItem :icon="Settings" @select="router.push(`/forms/${form.id}/settings`)">Settings</UiMenuItem>
        <UiMenuItem v-if="signIn.canManage" :icon="Copy" @select="duplicate.run()">Duplicate</UiMenuItem>
        <UiMenuItem :icon="Download" @select="exportForm">Export</UiMenuItem>
        <UiMenuItem v-if="signIn.canManage" :icon="Trash2" danger @select="remove.run(form)"
          >Delete</UiMenuItem
        >
      </UiMenu>
    </td>
  </tr>
</template>

<style scoped>
.identity {
  gap: var(--space-3);
}

.name {
  font-size: var(--text-md);
}

.failed {
  color: var(--danger);
  white-space: nowrap;
}

/* In a folded row the menu sits beside the name, since the line below is often full. */
@container (width < 720px) {
  tr {
    position: relative;
  }

  .identity {
    padding-right: 36px;
  }

  .actions {
    position: absolute;
    top: var(--space-3);
    right: var(--space-3);
  }
}
</style>
