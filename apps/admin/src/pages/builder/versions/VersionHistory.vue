<script setup lang="ts">
import type { Draft } from '@waybill/contracts';
import { ref } from 'vue';
import type { Action } from '../../../composables/useAction';
import { UiBadge, UiDialog, UiDisclosure, UiTime } from '../../../ui';
import ChangeList from './ChangeList.vue';
import VersionList from './VersionList.vue';

const { draft } = defineProps<{
  /** As the server has it. */
  draft: Draft;
  /** Absent for a viewer. */
  restore?: Action<[number]>;
}>();
const showsDraft = ref(true);
</script>

<template>
  <UiDialog
    size="drawer"
    title="Version history"
    description="Each publish makes a version, which never changes."
  >
    <ol class="versions">
      <li v-if="draft.unpublishedChanges && draft.version !== null">
        <UiDisclosure v-model:open="showsDraft">
          <template #summary>
            <span class="row wrap grow">
              <strong>Draft</strong>
              <UiBadge tone="warning">Not published</UiBadge>
              <span class="muted small">
                <UiTime :at="draft.editedAt" /><template v-if="draft.editedBy">
                  by {{ draft.editedBy }}</template
                >
              </span>
            </span>
          </template>
          <ChangeList v-if="showsDraft" :key="draft.editCount" :from="draft.version" to="draft" />
        </UiDisclosure>
      </li>
      <VersionList :key="draft.version ?? 0" :draft :restore />
    </ol>
  </UiDialog>
</template>

<style scoped>
.versions > :deep(li) {
  padding-block: var(--space-2);
  border-top: 1px solid var(--border);
  overflow-wrap: anywhere;
}
</style>
