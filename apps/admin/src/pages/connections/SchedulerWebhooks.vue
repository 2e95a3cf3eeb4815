<script setup lang="ts">
import { CalendarDays, Plus } from '@lucide/vue';
import type { CreatedSchedulerWebhook, SchedulerWebhook } from '@waybill/contracts';
import { ref } from 'vue';
import { api } from '../../api/client';
import { useAction } from '../../composables/useAction';
import { useList } from '../../composables/useResource';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiTable } from '../../ui';
import CalcomDialog from './CalcomDialog.vue';
import CalendlyDialog from './CalendlyDialog.vue';
import SchedulerRow from './SchedulerRow.vue';

const signIn = useSignIn();
const webhooks = useList<SchedulerWebhook>('/scheduler-webhooks', { every: 15_000 });
const addingCalendly = ref(false);
const newCalcom = ref<CreatedSchedulerWebhook>();

const addCalcom = useAction(async () => {
  newCalcom.value = await api.post<CreatedSchedulerWebhook>('/scheduler-webhooks', { provider: 'calcom' });
  await webhooks.reload();
});

function calendlyAdded() {
  addingCalendly.value = false;
  void webhooks.reload();
}
</script>

<template>
  <UiSection
    title="Schedulers"
    description="Calendly and Cal.com verify bookings, and report reschedules and cancellations."
  >
    <template v-if="signIn.canManage" #actions>
      <div class="row wrap">
        <UiButton small :icon="Plus" @click="addingCalendly = true">Add Calendly</UiButton>
        <UiButton small :icon="Plus" :busy="addCalcom.busy" @click="addCalcom.run()">Add Cal.com</UiButton>
      </div>
    </template>
    <UiLoaded v-slot="{ data }" :resource="webhooks" what="the schedulers">
      <UiEmpty v-if="data.length === 0" :icon="CalendarDays" title="No schedulers added">
        Without one, a form’s scheduler step still works, on the word of the respondent’s browser.
      </UiEmpty>
      <UiTable v-else label="Schedulers" :columns="['Scheduler', 'Status', 'Actions']">
        <SchedulerRow v-for="webhook in data" :key="webhook.id" :webhook :refresh="webhooks.reload" />
      </UiTable>
    </UiLoaded>
    <CalendlyDialog v-if="addingCalendly" @added="calendlyAdded" @close="addingCalendly = false" />
    <CalcomDialog v-if="newCalcom" :webhook="newCalcom" @close="newCalcom = undefined" />
  </UiSection>
</template>
