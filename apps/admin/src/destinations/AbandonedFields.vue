<script setup lang="ts">
import { LONGEST_ABANDONED_MINUTES, type AbandonedTrigger } from '@waybill/domain';
import { ref, watch } from 'vue';
import NumberInput from '../conditions/NumberInput.vue';
import { useCurrentForm } from '../pages/form/current-form';
import { UiCheckbox, UiNotice, UiSelect } from '../ui';
import { unitOf, UNITS } from './abandoned';

const { only } = defineProps<{
  /** Whether, once ticked, it is the destination's one trigger. */
  only: boolean;
}>();
const abandoned = defineModel<AbandonedTrigger | null>({ required: true });
const { form } = useCurrentForm();

const minutes = abandoned.value?.afterMinutes ?? 60;
const unit = ref<number>(unitOf(minutes).value);
const amount = ref(minutes / unit.value);

function tick(isTicked?: boolean) {
  abandoned.value = isTicked ? { afterMinutes: amount.value * unit.value, only } : null;
}

const check = () =>
  amount.value * unit.value > LONGEST_ABANDONED_MINUTES ? 'Use at most 30 days.' : undefined;

watch([amount, unit], () => {
  if (abandoned.value) abandoned.value = { ...abandoned.value, afterMinutes: amount.value * unit.value };
});
</script>

<template>
  <UiCheckbox
    :model-value="abandoned !== null"
    name="takesAbandoned"
    label="Abandoned responses"
    hint="When a respondent has passed the partial submit point, and then does nothing for a time."
    @update:model-value="tick"
  />
  <div v-if="abandoned" class="details stack tight">
    <div class="wait">
      <NumberInput
        v-model="amount"
        name="abandoned.afterMinutes"
        label="Abandoned after"
        :min="1"
        :check
        whole
        required
        inputmode="numeric"
      />
      <UiSelect v-model="unit" label="Unit" :options="UNITS" />
    </div>
    <slot />
    <UiNotice v-if="!form.definition.steps.some((step) => step.partialSubmit)" tone="warning">
      The published form has no partial submit point, so no response can be abandoned yet.
    </UiNotice>
  </div>
</template>

<style scoped>
.details {
  margin-left: calc(16px + var(--space-2));
}

.wait {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-3);
  align-items: start;
  max-width: 320px;
}
</style>
