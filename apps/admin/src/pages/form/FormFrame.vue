<script setup lang="ts">
import { ChevronRight, ExternalLink } from '@lucide/vue';
import type { Form } from '@waybill/contracts';
import { computed, provide, toRef } from 'vue';
import { RouterLink, RouterView, useRoute } from 'vue-router';
import { usePageTitle } from '../../composables/usePageTitle';
import { FORM_TABS } from '../../shell/navigation';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiTabs } from '../../ui';
import { CURRENT_FORM } from './current-form';
import FormStateBadge from './FormStateBadge.vue';
import ManagedBadge from './ManagedBadge.vue';
import ManagedNotice from './ManagedNotice.vue';
import RestrictedBadge from './RestrictedBadge.vue';

const { form } = defineProps<{ form: Form }>();
const signIn = useSignIn();
const route = useRoute();
const hostedUrl = computed(() => `${signIn.publicUrl}/f/${form.id}`);
provide(CURRENT_FORM, { form: toRef(() => form), hostedUrl });

const tabs = computed(() =>
  FORM_TABS.map(({ label, path }) => {
    const to = `/forms/${form.id}/${path}`;
    const alert = path === 'activity' && form.health === 'needs_attention' ? 'needs attention' : undefined;
    return { label, to, alert, current: route.path.startsWith(to) };
  }),
);
const isEditable = computed(() =>
  ['build', 'settings'].some((tab) => route.path.startsWith(`/forms/${form.id}/${tab}`)),
);
usePageTitle(() => [tabs.value.find((tab) => tab.current)?.label, form.name].filter(Boolean).join(' · '));
</script>

<template>
  <div class="frame stack">
    <header class="stack tight">
      <RouterLink to="/forms" class="crumb row small muted">Forms<ChevronRight /></RouterLink>
      <div class="row">
        <div class="grow row wrap">
          <h1>{{ form.name }}</h1>
          <FormStateBadge :form />
          <ManagedBadge :form />
          <RestrictedBadge :form />
        </div>
        <UiButton v-if="form.published" small :icon="ExternalLink" :href="hostedUrl" target="_blank">
          Open form
        </UiButton>
      </div>
      <UiTabs label="Form" :tabs />
    </header>
    <ManagedNotice v-if="form.managedFromCode && isEditable" />
    <RouterView />
  </div>
</template>

<style scoped>
.frame {
  --gap: var(--space-5);
}

header {
  border-bottom: 1px solid var(--border);
}

h1 {
  min-width: 0;
}

.crumb {
  --icon-size: 13px;
  align-self: start;
  gap: 2px;
  text-decoration: none;

  &:hover {
    color: var(--text);
  }
}
</style>
