<script setup lang="ts">
import { ref } from 'vue';
import { RouterLink } from 'vue-router';
import { api } from '../../api/client';
import { passwordResetQuery } from '../../queries/public';
import { useApiQuery } from '../../queries/useApiQuery';
import AuthLayout from '../../shell/AuthLayout.vue';
import { UiButton, UiCode, UiForm, UiInput, UiLoaded, UiNotice } from '../../ui';

const status = useApiQuery(passwordResetQuery);
const email = ref(String(history.state?.email ?? ''));
const asked = ref(false);

async function ask() {
  await api.post('/api/v1/password-reset', { body: { email: email.value } });
  asked.value = true;
}
</script>

<template>
  <AuthLayout title="Reset your password">
    <UiLoaded v-slot="{ data }" :query="status" what="this page">
      <div v-if="!data.mailConfigured" class="stack">
        <p class="muted">
          This Waybill has no mail server, so it cannot send you a link. Ask whoever runs it for:
        </p>
        <UiCode text="waybill reset-password EMAIL" label="Command" />
      </div>
      <div v-else-if="asked" class="stack">
        <UiNotice tone="success" role="status" title="Check your inbox">
          If {{ email }} has an account, a link is on its way. It works for an hour, and at most three are
          sent in that time.
        </UiNotice>
        <UiButton @click="asked = false">Use another address</UiButton>
      </div>
      <UiForm v-else :submit="ask">
        <p class="muted">You get an email with a link to choose a new one.</p>
        <UiInput v-model="email" name="email" label="Email" type="email" autocomplete="username" autofocus />
        <UiButton type="submit" variant="primary">Send link</UiButton>
      </UiForm>
    </UiLoaded>
    <template #footer><RouterLink to="/sign-in">Back to sign-in</RouterLink></template>
  </AuthLayout>
</template>
