<script setup lang="ts">
import { computed } from 'vue';
import { useUrlQuery } from '../../composables/useUrlQuery';
import { UiTabs } from '../../ui';
import ConnectTab from './ConnectTab.vue';
import GeneralTab from './GeneralTab.vue';

const TABS = [
  { label: 'Connect', name: 'connect', component: ConnectTab },
  { label: 'General', name: 'general', component: GeneralTab },
] as const;

const chosen = useUrlQuery().param('tab');
const current = computed(() => TABS.find(({ name }) => name === chosen.value) ?? TABS[0]);
const tabs = computed(() =>
  TABS.map((tab) => ({ label: tab.label, to: { query: { tab: tab.name } }, current: tab === current.value })),
);
</script>

<template>
  <UiTabs label="Settings" :tabs pills />
  <component :is="current.component" />
</template>
