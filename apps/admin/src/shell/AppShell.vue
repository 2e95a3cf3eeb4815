<script setup lang="ts">
import { Users } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import { RouterLink, RouterView, useRoute } from 'vue-router';
import SecondFactorNeeded from '../pages/account/SecondFactorNeeded.vue';
import { useSignIn } from '../stores/sign-in';
import { UiEmpty } from '../ui';
import AccountMenu from './AccountMenu.vue';
import AlertsBanner from './AlertsBanner.vue';
import BrandMark from './BrandMark.vue';
import { WORKSPACE_LINKS } from './navigation';
import { useSignInCheck } from './useSignInCheck';

const signIn = useSignIn();
const route = useRoute();
const main = useTemplateRef('main');
const isOpen = computed(() => signIn.workspace && !signIn.needsSecondFactor);
useSignInCheck();
</script>

<template>
  <div class="shell">
    <header class="sidebar">
      <a href="#main" class="skip card" @click.prevent="main?.focus()">Skip to content</a>
      <RouterLink to="/forms" class="home"><BrandMark /></RouterLink>
      <nav aria-label="Workspace">
        <RouterLink
          v-for="{ label, path, icon } in WORKSPACE_LINKS"
          :key="path"
          :to="path"
          class="link row"
          :aria-current="route.path.startsWith(path) ? 'page' : undefined"
        >
          <component :is="icon" />{{ label }}
        </RouterLink>
      </nav>
      <AccountMenu />
    </header>
    <main id="main" ref="main" tabindex="-1">
      <AlertsBanner v-if="isOpen" :key="`banner ${signIn.viewKey}`" />
      <RouterView v-if="isOpen || (signIn.user && route.meta.personal)" :key="signIn.viewKey" />
      <SecondFactorNeeded v-else-if="signIn.workspace" />
      <UiEmpty v-else-if="signIn.user" :icon="Users" title="You are not in a workspace">
        Ask a workspace's owner to invite you.
      </UiEmpty>
    </main>
  </div>
</template>

<style scoped>
.shell {
  display: grid;
  grid-template-columns: 224px minmax(0, 1fr);
  min-height: 100dvh;
}

.sidebar {
  position: sticky;
  top: 0;
  display: grid;
  grid-template: 'home' auto 'links' 1fr 'account' auto / minmax(0, 1fr);
  gap: var(--space-4);
  height: 100dvh;
  padding: var(--space-4) var(--space-3) var(--space-3);
  border-right: 1px solid var(--border);
  background: var(--surface-sunken);
}

.skip {
  position: absolute;
  inset: var(--space-3) auto auto var(--space-3);
  padding: var(--space-2) var(--space-3);

  &:not(:focus) {
    translate: 0 -100px;
  }
}

.home {
  grid-area: home;
  padding: var(--space-2);
  border-radius: var(--radius);
  text-decoration: none;
}

nav {
  display: flex;
  grid-area: links;
  flex-direction: column;
  gap: 2px;
}

.link {
  flex: none;
  gap: 10px;
  height: var(--control-height);
  padding: 0 10px;
  border-radius: var(--radius);
  outline-offset: -2px;
  color: var(--text-muted);
  font-weight: 520;
  text-decoration: none;

  &:hover,
  &[aria-current] {
    color: var(--text);
  }

  &[aria-current] {
    background: var(--surface-hover);
  }
}

main {
  width: 100%;
  /* A page that needs the whole window, such as a grid, puts `data-wide` on any element. */
  max-width: 1160px;
  margin-inline: auto;
  padding: var(--gutter) var(--gutter) 96px;
  outline: none;

  &:has([data-wide]) {
    max-width: none;
  }
}

@media (width < 960px) {
  .shell {
    display: block;
  }

  .sidebar {
    position: relative;
    grid-template: 'home links account' auto / auto minmax(0, 1fr) auto;
    align-items: center;
    gap: var(--space-1);
    height: auto;
    padding: 6px var(--space-2);
    border-right: 0;
    border-bottom: 1px solid var(--border);
  }

  nav {
    flex-direction: row;
    overflow-x: auto;
    scrollbar-width: none;
  }
}

@media (width < 720px) {
  .home .brand {
    gap: 0;
    font-size: 0;
  }

  .link svg {
    display: none;
  }
}

@media (width < 520px) {
  .home {
    display: none;
  }

  nav {
    justify-content: space-between;
    gap: 0;
  }

  .link {
    padding: 0 6px;
    font-size: clamp(0.6875rem, 3.15vw, var(--text-sm));
  }
}
</style>
