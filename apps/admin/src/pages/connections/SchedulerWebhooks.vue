<script setup lang="ts">
import { CalendarDays, Plus } from '@lucide/vue';
import type { CreatedSchedulerWebhook } from '@waybill/contracts';
import { ref } from 'vue';
import { useAction } from '../../composables/useAction';
import { addSchedulerWebhook, schedulerWebhooksQuery } from '../../queries/scheduler-webhooks';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiLoaded, UiSection, UiTable } from '../../ui';
import CalcomDialog from './CalcomDialog.vue';
import CalendlyDialog from './CalendlyDialog.vue';
import SchedulerRow from './SchedulerRow.vue';

const signIn = useSignIn();
const webhooks = useApiQuery(schedulerWebhooksQuery, { every: 15_000 });
const addingCalendly = ref(false);
const newCalcom = ref<CreatedSchedulerWebhook>();

const addCalcom = useAction(async () => {
  newCalcom.value = await addSchedulerWebhook({ provider: 'calcom' });
});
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
    <UiLoaded v-slot="{ data }" :query="webhooks" what="the schedulers">
      <UiEmpty v-if="data.length === 0" :icon="CalendarDays" title="No schedulers added">
        Without one, a form’s scheduler step still works, on the word of the respondent’s browser.
      </UiEmpty>
      <UiTable v-else label="Schedulers" :columns="['Scheduler', 'Status', 'Actions']">
        <SchedulerRow v-for="webhook in data" :key="webhook.id" :webhook />
      </UiTable>
    </UiLoaded>
    <CalendlyDialog v-if="addingCalendly" @added="addingCalendly = false" @close="addingCalendly = false" />
    <CalcomDialog v-if="newCalcom" :webhook="newCalcom" @close="newCalcom = undefined" />
  </UiSection>
</template>
