<script setup lang="ts">
import { hasStatus } from '@waybill/api-client';
import { RouterLink } from 'vue-router';
import { invitationLinkQuery } from '../../queries/public';
import AuthLayout from '../../shell/AuthLayout.vue';
import { UiButton, UiLoaded, UiNotice } from '../../ui';
import { useLink } from '../sign-in/useLink';
import JoinForm from './JoinForm.vue';

const { token, preview } = useLink(invitationLinkQuery);
</script>

<template>
  <AuthLayout :title="preview.data ? `Join ${preview.data.workspaceName}` : 'Invitation'">
    <template v-if="hasStatus(preview.error, 400, 410)">
      <UiNotice tone="warning" title="This link no longer works">
        It has expired, was withdrawn or has been used. If you have not joined yet, ask for a new one.
      </UiNotice>
      <UiButton variant="primary" to="/forms">Open Waybill</UiButton>
    </template>
    <UiLoaded v-else v-slot="{ data }" :query="preview" what="the invitation">
      <JoinForm :invitation="data" :token />
    </UiLoaded>
    <template v-if="preview.data?.hasAccount" #footer>
      <RouterLink :to="{ path: '/forgot-password', state: { email: preview.data.email } }">
        Forgot your password?
      </RouterLink>
    </template>
  </AuthLayout>
</template>
