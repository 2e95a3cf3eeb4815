<script setup lang="ts">
import { SearchX } from '@lucide/vue';
import { UiButton, UiEmpty, UiPage } from '../../ui';
</script>

<template>
  <UiPage title="Not found">
    <UiEmpty :icon="SearchX" title="There is nothing at this address">
      It may have been deleted, belong to another workspace, or not be open to you.
      <template #actions><UiButton to="/forms">Go to forms</UiButton></template>
    </UiEmpty>
  </UiPage>
</template>
