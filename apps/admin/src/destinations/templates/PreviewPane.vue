<script setup lang="ts">
import type { FieldProblem } from '@waybill/contracts';
import { triggersWith, type Trigger } from '@waybill/domain';
import { computed, ref, watchEffect } from 'vue';
import type { PreviewRequest } from '../../queries/previews';
import MessageView from '../../deliveries/MessageView.vue';
import { UiError, UiNotice, UiSelect, UiSkeleton } from '../../ui';
import type { DestinationDraft } from '../draft';
import ResponseSelect from './ResponseSelect.vue';
import { usePreview } from './usePreview';

const EVENT_NAMES: Record<Trigger, string> = {
  complete: 'When complete',
  partial: 'When partial',
  abandoned: 'When abandoned',
  booking: 'When booked',
};

const { kind, draft, destinationId, waitsFor } = defineProps<{
  kind: PreviewRequest['kind'];
  draft: Pick<DestinationDraft<{ triggerOn: Trigger[] }>, 'config' | 'connectionId' | 'abandoned'>;
  destinationId?: string;
  /** What must be done before there is anything to preview. */
  waitsFor?: string;
  /** Names the setting at a problem's path, such as "Body, line 3". */
  placeOf?: (field: string) => string | undefined;
}>();
const emit = defineEmits<{ problems: [problems: FieldProblem[]] }>();

const submissionId = ref('');
const chosenEvent = ref<Trigger>('complete');
const events = computed(() =>
  triggersWith(draft.config.triggerOn, draft.abandoned).map((value) => ({
    value,
    label: EVENT_NAMES[value],
  })),
);
const event = computed(
  () => events.value.find(({ value }) => value === chosenEvent.value) ?? events.value[0],
);

const { query, result, isBehind } = usePreview(() =>
  waitsFor
    ? undefined
    : {
        kind,
        config: draft.config,
        connectionId: draft.connectionId ?? null,
        destinationId,
        submissionId: submissionId.value || undefined,
        event: event.value?.value,
      },
);
const preview = computed(() => result.value?.preview);
watchEffect(() => emit('problems', result.value?.problems ?? []));
</script>

<template>
  <section
    class="preview stack tight"
    aria-label="Preview"
    :aria-busy="!waitsFor && !query.error && isBehind"
  >
    <span class="label">Preview</span>
    <div class="choices">
      <ResponseSelect v-model="submissionId" />
      <UiSelect
        v-if="events.length > 1"
        :model-value="event?.value"
        label="Event to preview"
        hide-label
        :options="events"
        @update:model-value="chosenEvent = $event ?? 'complete'"
      />
    </div>
    <p v-if="waitsFor" class="waiting small muted">{{ waitsFor }}</p>
    <UiError v-else-if="query.error" what="the preview" :error="query.error" @retry="query.refetch()" />
    <UiSkeleton v-else-if="!result" :rows="1" :height="160" />
    <template v-else-if="!preview">
      <UiNotice
        v-for="(problem, i) in result.problems"
        :key="i"
        tone="warning"
        :title="placeOf?.(problem.field)"
      >
        {{ problem.message }}
      </UiNotice>
    </template>
    <template v-else>
      <UiNotice v-if="preview.error" tone="danger" title="This response could not be sent">
        {{ preview.error }}
      </UiNotice>
      <UiNotice v-if="preview.warning" tone="warning">{{ preview.warning }}</UiNotice>
      <MessageView
        v-if="preview.request"
        title="What would be sent"
        hide-title
        :first-line="`${preview.request.method} ${preview.request.url || '…'}`"
        :message="preview.request"
      />
      <p class="note muted">
        {{ preview.submissionId ? '' : 'With sample answers, since the form has no response yet.' }}
        A preview sends nothing.
      </p>
    </template>
  </section>
</template>

<style scoped>
.preview {
  overflow-wrap: anywhere;
}

.choices {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;

  > * {
    flex: 1 1 150px;
  }

  &:not(:has(*)) {
    display: none;
  }
}

.waiting {
  padding: var(--space-5) var(--space-4);
  border: 1px dashed var(--border-strong);
  border-radius: var(--radius);
  text-align: center;
}

.note {
  font-size: var(--text-xs);
}
</style>
