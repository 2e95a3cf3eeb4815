<script setup lang="ts">
import { Building2, ChevronsUpDown, LogOut, Monitor, Moon, Plus, Sun, UserRound } from '@lucide/vue';
import { useRouter } from 'vue-router';
import { api } from '../api/client';
import { useAction } from '../composables/useAction';
import { useSignIn } from '../stores/sign-in';
import { UiMenu, UiMenuItem } from '../ui';
import { useTheme } from './theme';

const THEMES = [
  { value: 'auto', label: 'System theme', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
] as const;

const signIn = useSignIn();
const router = useRouter();
const theme = useTheme();

const signOut = useAction(async () => {
  await api.delete('/api/v1/session');
  signIn.forget();
  await router.push('/sign-in');
});
</script>

<template>
  <UiMenu v-if="signIn.user" align="start">
    <template #trigger>
      <button type="button" class="account row">
        <span class="sr-only">Account:</span>
        <span class="avatar" aria-hidden="true">{{ [...(signIn.user.name || signIn.user.email)][0] }}</span>
        <span class="who grow">
          <span class="label truncate">{{ signIn.workspace?.name }}</span>
          <span class="email muted truncate">{{ signIn.user.email }}</span>
        </span>
        <ChevronsUpDown class="chevrons muted" />
      </button>
    </template>
    <template v-if="signIn.workspace">
      <div role="group" aria-label="Workspace">
        <UiMenuItem
          v-for="{ id, name } in signIn.workspaces"
          :key="id"
          :icon="Building2"
          :checked="id === signIn.workspace.id"
          @select="signIn.openWorkspace(id)"
        >
          {{ name }}
        </UiMenuItem>
      </div>
      <UiMenuItem v-if="signIn.isOwner" :icon="Plus" @select="router.push('/workspace?dialog=new-workspace')">
        New workspace
      </UiMenuItem>
      <hr />
    </template>
    <div role="group" aria-label="Theme">
      <UiMenuItem
        v-for="{ value, label, icon } in THEMES"
        :key="value"
        :icon
        :checked="theme === value"
        @select="theme = value"
      >
        {{ label }}
      </UiMenuItem>
    </div>
    <hr />
    <UiMenuItem :icon="UserRound" @select="router.push('/account')">Account</UiMenuItem>
    <UiMenuItem :icon="LogOut" @select="signOut.run()">Sign out</UiMenuItem>
  </UiMenu>
</template>

<style scoped>
.account {
  position: relative;
  grid-area: account;
  gap: 10px;
  padding: 6px var(--space-2);
  border-radius: var(--radius);

  &:hover,
  &[data-state='open'] {
    background: var(--surface-hover);
  }
}

.avatar {
  flex: none;
  width: 28px;
  border-radius: 50%;
  background: var(--accent-soft);
  color: var(--accent);
  font: 600 var(--text-sm) / 28px var(--font);
  text-align: center;
  text-transform: uppercase;
}

.who {
  display: grid;
  line-height: 1.35;
}

.email {
  font-size: var(--text-xs);
}

@media (width < 960px) {
  .who,
  .chevrons {
    display: none;
  }
}
</style>
