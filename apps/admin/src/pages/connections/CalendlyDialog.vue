<script setup lang="ts">
import { ref } from 'vue';
import { addSchedulerWebhook } from '../../queries/scheduler-webhooks';
import { UiFormDialog, UiInput } from '../../ui';

const emit = defineEmits<{ added: [] }>();
const token = ref('');

async function add() {
  await addSchedulerWebhook({ provider: 'calendly', token: token.value });
  emit('added');
  return 'Calendly now reports its bookings';
}
</script>

<template>
  <UiFormDialog
    size="medium"
    title="Add Calendly"
    description="Waybill subscribes to your bookings. Calendly offers that on its paid plans."
    action="Subscribe"
    :submit="add"
  >
    <p class="small">
      In Calendly, open <strong>Integrations &amp; apps</strong>, then <strong>API and webhooks</strong>, and
      make a token with the scopes <code>users:read</code>, <code>scheduled_events:read</code> and
      <code>webhooks:write</code>.
    </p>
    <UiInput
      v-model="token"
      name="token"
      label="Personal access token"
      type="password"
      hint="It is used once and not kept. An admin’s token covers the whole organization."
      autocomplete="off"
      autofocus
    />
  </UiFormDialog>
</template>
