<script setup lang="ts">
import { Ellipsis } from '@lucide/vue';
import { BULK_ACTIONS } from '@waybill/contracts';
import { UiButton, UiMenu, UiMenuItem } from '../../ui';
import { BULK_WORDS } from './bulk-words';
import { useBulkDialog } from './useBulkDialog';

const dialog = useBulkDialog();
</script>

<template>
  <UiMenu>
    <template #trigger><UiButton :icon="Ellipsis" label="Actions for the whole workspace" /></template>
    <UiMenuItem
      v-for="action in BULK_ACTIONS"
      :key="action"
      :icon="BULK_WORDS[action].icon"
      @select="dialog.open(action)"
    >
      {{ BULK_WORDS[action].ofEverything }}
    </UiMenuItem>
  </UiMenu>
</template>
