<script setup lang="ts">
import { Building2 } from '@lucide/vue';
import { computed } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiEmpty, UiPage } from '../../ui';
import WorkspaceActivity from './WorkspaceActivity.vue';

const signIn = useSignIn();
const linked = useUrlQuery().param('workspace');
// Showing another workspace instead could pass for news that all is well.
const isOutsider = computed(() => linked.value && !signIn.workspaces.some(({ id }) => id === linked.value));
</script>

<template>
  <UiPage v-if="isOutsider" title="Activity">
    <UiEmpty :icon="Building2" title="This link is for a workspace that you are not in">
      You are signed in as {{ signIn.user?.email }}. Sign in with another account, or ask that workspace's
      owner to invite you.
      <template #actions>
        <UiButton to="/activity">Open your own Activity</UiButton>
      </template>
    </UiEmpty>
  </UiPage>
  <WorkspaceActivity v-else />
</template>
