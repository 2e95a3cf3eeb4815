<script setup lang="ts">
import { RotateCcw } from '@lucide/vue';
import type { Draft, VersionSummary } from '@waybill/contracts';
import { computed, ref } from 'vue';
import type { Action } from '../../../composables/useAction';
import { UiBadge, UiButton, UiCheckbox, UiDisclosure, UiTime } from '../../../ui';
import ChangeList from './ChangeList.vue';

const { version, draft } = defineProps<{
  version: VersionSummary;
  draft: Draft;
  restore?: Action<[number]>;
}>();
const isDraft = computed(() => version.live && !draft.unpublishedChanges);
const open = ref(isDraft.value);
const againstDraft = ref(false);
</script>

<template>
  <UiDisclosure v-model:open="open" role="group" :aria-label="`Version ${version.number}`">
    <template #summary>
      <span class="row wrap grow">
        <strong>Version {{ version.number }}</strong>
        <UiBadge v-if="version.live" tone="success">Live</UiBadge>
        <span class="muted small">
          <UiTime :at="version.publishedAt" /><template v-if="version.publishedBy">
            by {{ version.publishedBy }}</template
          >
        </span>
      </span>
    </template>
    <template v-if="open">
      <div v-if="!isDraft" class="row wrap">
        <div class="grow"><UiCheckbox v-model="againstDraft" label="Compare with the draft" /></div>
        <UiButton
          v-if="restore"
          small
          :icon="RotateCcw"
          :busy="restore.busy"
          @click="restore.run(version.number)"
        >
          Restore as draft
        </UiButton>
      </div>
      <ChangeList v-if="againstDraft && !isDraft" :key="draft.editCount" from="draft" :to="version.number" />
      <ChangeList v-else-if="version.number > 1" :from="version.number - 1" :to="version.number" />
      <p v-else class="muted small">This is the first version.</p>
    </template>
  </UiDisclosure>
</template>
