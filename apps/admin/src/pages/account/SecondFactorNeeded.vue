<script setup lang="ts">
import { ShieldCheck } from '@lucide/vue';
import { useRoute } from 'vue-router';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiPage } from '../../ui';

const route = useRoute();
const signIn = useSignIn();
</script>

<template>
  <UiPage :title="signIn.workspace?.name ?? ''">
    <UiEmpty :icon="ShieldCheck" title="This workspace requires a second factor">
      Set one up with an authenticator app, and you come straight back here.
      <template v-if="signIn.workspaces.length > 1"
        >The account menu leads to your other workspaces.</template
      >
      <template #actions>
        <UiButton
          variant="primary"
          :to="{ path: '/account', query: { dialog: 'second-factor', next: route.fullPath } }"
        >
          Set up a second factor
        </UiButton>
      </template>
    </UiEmpty>
  </UiPage>
</template>
