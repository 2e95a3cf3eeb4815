<script setup lang="ts">
import type { RetrySchedule } from '@waybill/domain';
import { reactive } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import FirstRetryChoice from '../../destinations/FirstRetryChoice.vue';
import { setupQuery } from '../../queries/public';
import { useApiQuery } from '../../queries/useApiQuery';
import AuthLayout from '../../shell/AuthLayout.vue';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput, UiLoaded, UiNotice } from '../../ui';
import PasswordInput from '../sign-in/PasswordInput.vue';
import { useLinkToken } from '../sign-in/useLink';
import TimeZoneSelect from '../workspace/TimeZoneSelect.vue';

const router = useRouter();
const signIn = useSignIn();
const status = useApiQuery(setupQuery);
const token = useLinkToken();
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const owner = reactive({
  name: '',
  email: '',
  password: '',
  workspaceName: '',
  timeZone,
  defaultRetry: 'standard' as RetrySchedule,
});

async function setUp() {
  const { sampleFormId, ...signedIn } = await api.post('/api/v1/setup', {
    body: {
      ...owner,
      name: owner.name.trim() || undefined,
      workspaceName: owner.workspaceName.trim() || undefined,
      token: token.value,
    },
  });
  signIn.begin(signedIn);
  await router.replace(`/forms/${sampleFormId}/share`);
}
</script>

<template>
  <AuthLayout title="Set up Waybill">
    <UiLoaded v-slot="{ data }" :query="status" what="the set-up page">
      <template v-if="!data.needed">
        <UiNotice tone="success" title="Waybill is already set up">The set-up link works only once.</UiNotice>
        <UiButton variant="primary" to="/sign-in">Sign in</UiButton>
      </template>
      <UiNotice v-else-if="!token" tone="accent" title="Open the set-up link">
        Waybill printed a one-time link when it started. Find it in the terminal or the server's log, and open
        it to create the first account.
      </UiNotice>
      <UiForm v-else :submit="setUp">
        <p class="muted">Create the owner's account. You get a sample form that is ready to try.</p>
        <UiInput v-model="owner.name" name="name" label="Your name" autocomplete="name" optional autofocus />
        <UiInput v-model="owner.email" name="email" label="Email" type="email" autocomplete="username" />
        <PasswordInput v-model="owner.password" choosing />
        <UiInput
          v-model="owner.workspaceName"
          name="workspaceName"
          label="Workspace"
          hint="Your company or team."
          autocomplete="organization"
          optional
        />
        <TimeZoneSelect v-model="owner.timeZone" />
        <FirstRetryChoice v-model="owner.defaultRetry" />
        <UiButton type="submit" variant="primary">Create account</UiButton>
      </UiForm>
    </UiLoaded>
  </AuthLayout>
</template>
