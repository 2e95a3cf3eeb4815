<script setup lang="ts" generic="Chosen extends Trigger">
import type { AbandonedTrigger, Trigger } from '@waybill/domain';
import { computed, inject } from 'vue';
import { useCurrentForm } from '../pages/form/current-form';
import { UiCheckbox, UiField } from '../ui';
import { TRIGGERED_DRAFT } from './abandoned';
import AbandonedFields from './AbandonedFields.vue';
import { hasScheduler } from './triggers';

defineProps<{ withoutPartials?: boolean }>();
const triggerOn = defineModel<Chosen[]>({ required: true });
const draft = inject(TRIGGERED_DRAFT, undefined);

// Decided once, so that unticking it does not take the box away.
const offersBookings =
  hasScheduler(useCurrentForm().form.value.definition) || triggerOn.value.some((each) => each === 'booking');

const ticked = computed({
  get: () => (draft?.value.abandoned?.only ? [] : triggerOn.value),
  set: (triggers) => choose(triggers, draft?.value.abandoned ?? null),
});

/** `triggerOn` cannot be empty, so "abandoned alone" is said by `only`. */
function choose(triggers: Chosen[], abandoned: AbandonedTrigger | null) {
  const only = abandoned !== null && triggers.length === 0;
  triggerOn.value = only ? ['complete' as Chosen] : triggers;
  if (draft) draft.value.abandoned = abandoned && { ...abandoned, only };
}
</script>

<template>
  <UiField name="config.triggerOn" label="Trigger on" group>
    <UiCheckbox v-model="ticked" name="config.triggerOn" value="complete" label="Complete responses" />
    <UiCheckbox
      v-if="!withoutPartials"
      v-model="ticked"
      name="config.triggerOn"
      value="partial"
      label="Partial responses"
      hint="When a respondent passes the form's partial submit point."
    />
    <UiCheckbox
      v-if="offersBookings"
      v-model="ticked"
      name="config.triggerOn"
      value="booking"
      label="Bookings"
      hint="When a meeting is made, moved or cancelled."
    />
    <AbandonedFields
      v-if="draft"
      :model-value="draft.abandoned"
      :only="ticked.length === 0"
      @update:model-value="choose(ticked, $event)"
    />
  </UiField>
</template>
