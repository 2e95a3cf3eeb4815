<script setup lang="ts">
import { MOST_CONCURRENT } from '@waybill/contracts';
import { answerFields } from '@waybill/domain';
import { computed, inject } from 'vue';
import ConditionEditor from '../conditions/ConditionEditor.vue';
import NumberInput from '../conditions/NumberInput.vue';
import type { Scope } from '../conditions/rules';
import { useCurrentForm } from '../pages/form/current-form';
import { UiCheckbox, UiDisclosure, UiInput, UiRadioCards } from '../ui';
import { TRIGGERED_DRAFT } from './abandoned';
import type { DestinationDraft } from './draft';
import FixedTriggerField from './FixedTriggerField.vue';
import RateLimitFields from './RateLimitFields.vue';
import { RETRY_CHOICES } from './retry-schedules';

// The settings that every kind has, around the kind's own.
defineProps<{
  /** The kind sends one batch at a time, so it has no concurrency to set. */
  batched?: boolean;
}>();
const draft = defineModel<DestinationDraft>({ required: true });
const { form } = useCurrentForm();
const takesAbandoned = inject(TRIGGERED_DRAFT, undefined) !== undefined;

const scope = computed((): Scope => {
  const { definition } = form.value;
  return { definition, fields: answerFields(definition), rules: ['answer', 'score', 'outcome'] };
});
const conditionHint = computed(() => {
  const behind = form.value.published && form.value.unpublishedChanges;
  return `Other responses are stored, but not sent here.${behind ? ' Publish the form to test its newest questions and outcomes.' : ''}`;
});
</script>

<template>
  <div class="stack">
    <slot />
    <FixedTriggerField v-if="takesAbandoned && !('triggerOn' in draft.config)" :model-value="draft" />
    <ConditionEditor
      :model-value="draft.condition ?? undefined"
      name="condition"
      label="Send only when"
      action="Send only when…"
      :hint="conditionHint"
      :scope
      @update:model-value="draft.condition = $event ?? null"
    />
    <UiInput
      v-model="draft.name"
      name="name"
      label="Name"
      hint="What Activity and alerts call this destination."
      autocomplete="off"
      optional
    />
    <UiRadioCards
      v-model="draft.retry"
      name="retry"
      label="Retry schedule"
      :options="Object.values(RETRY_CHOICES)"
    />
    <UiDisclosure title="Advanced">
      <slot name="advanced" />
      <UiCheckbox
        v-model="draft.ordered"
        name="ordered"
        label="In order"
        hint="One delivery at a time, oldest first. One that is being retried holds back the rest, until it arrives or fails for good."
      />
      <RateLimitFields v-model="draft.rateLimit" />
      <NumberInput
        v-if="!batched && !draft.ordered"
        v-model="draft.concurrency"
        name="concurrency"
        label="Concurrency"
        :hint="`The most attempts in flight at once, 1 to ${MOST_CONCURRENT}. Leave it empty for the default.`"
        :min="1"
        :max="MOST_CONCURRENT"
        whole
        inputmode="numeric"
        placeholder="Default"
      />
    </UiDisclosure>
  </div>
</template>
