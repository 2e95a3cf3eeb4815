<script setup lang="ts">
import { asRole, type InvitationPreview, type Joined, type SignedIn } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { api } from '../../api/client';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiForm, UiInput, UiNotice } from '../../ui';
import { needsCode } from '../sign-in/code-step';
import CodeForm from '../sign-in/CodeForm.vue';
import PasswordInput from '../sign-in/PasswordInput.vue';
import SingleSignOnButton from '../single-sign-on/SingleSignOnButton.vue';

const { invitation, token } = defineProps<{ invitation: InvitationPreview; token: string }>();
const route = useRoute();
const router = useRouter();
const signIn = useSignIn();
const [name, password] = [ref(''), ref('')];
const atCode = ref(false);

// Should this fail, the form asks for the password, which works as well.
signIn.restore().catch(() => undefined);
const signedIn = computed(() => signIn.user?.email === invitation.email);

async function accept(): Promise<Joined> {
  if (!invitation.hasAccount)
    return api.post('/api/v1/invitation/sign-up', {
      body: { token, name: name.value.trim() || undefined, password: password.value },
    });
  if (!signedIn.value) {
    const body = { email: invitation.email, password: password.value };
    signIn.begin(await api.post('/api/v1/session', { body }));
  }
  return api.post('/api/v1/invitation/accept', { body: { token } });
}

async function join() {
  const { workspaceId, ...joined } = await accept();
  signIn.begin(joined);
  signIn.chooseWorkspace(workspaceId);
  await router.replace('/forms');
  return `You joined ${signIn.workspace?.name}`;
}

async function submit() {
  try {
    return await join();
  } catch (error) {
    if (!needsCode(error)) throw error;
    atCode.value = true;
  }
}

function joinAs(account: SignedIn) {
  signIn.begin(account);
  return join();
}
</script>

<template>
  <CodeForm v-if="atCode" :done="joinAs" @restart="atCode = false" />
  <UiForm v-else :submit>
    <p class="muted">
      {{ invitation.invitedBy }} invited <strong>{{ invitation.email }}</strong> to join as
      {{ asRole(invitation.role) }}.
    </p>
    <UiNotice v-if="signIn.user && !signedIn" tone="accent">
      You are signed in as {{ signIn.user.email }}. Joining switches this browser to the invited account.
    </UiNotice>
    <template v-if="!invitation.hasAccount">
      <UiInput v-model="name" name="name" label="Your name" autocomplete="name" optional />
      <PasswordInput v-model="password" :account="invitation.email" choosing />
      <UiButton type="submit" variant="primary">Create account and join</UiButton>
    </template>
    <template v-else>
      <PasswordInput v-if="!signedIn" v-model="password" :account="invitation.email" />
      <UiButton type="submit" variant="primary">{{ signedIn ? 'Join' : 'Sign in and join' }}</UiButton>
    </template>
  </UiForm>
  <SingleSignOnButton v-if="!signedIn && !atCode" :next="route.fullPath" :email="invitation.email" />
</template>
