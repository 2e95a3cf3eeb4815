<script setup lang="ts" generic="Chosen extends Trigger">
import type { Trigger } from '@waybill/domain';
import { useCurrentForm } from '../pages/form/current-form';
import { UiCheckbox, UiField } from '../ui';
import { hasScheduler } from './triggers';

defineProps<{ withoutPartials?: boolean }>();
const triggerOn = defineModel<Chosen[]>({ required: true });

// Decided once, so that unticking it does not take the box away.
const offersBookings =
  hasScheduler(useCurrentForm().form.value.definition) || triggerOn.value.some((each) => each === 'booking');
</script>

<template>
  <UiField v-if="offersBookings || !withoutPartials" name="config.triggerOn" label="Trigger on" group>
    <UiCheckbox v-model="triggerOn" name="config.triggerOn" value="complete" label="Complete responses" />
    <UiCheckbox
      v-if="!withoutPartials"
      v-model="triggerOn"
      name="config.triggerOn"
      value="partial"
      label="Partial responses"
      hint="When a respondent passes the form's partial submit point."
    />
    <UiCheckbox
      v-if="offersBookings"
      v-model="triggerOn"
      name="config.triggerOn"
      value="booking"
      label="Bookings"
      hint="When a meeting is made, moved or cancelled."
    />
  </UiField>
</template>
