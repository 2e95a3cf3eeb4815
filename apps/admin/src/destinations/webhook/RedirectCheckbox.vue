<script setup lang="ts">
import { UiCheckbox } from '../../ui';

const isDelivered = defineModel<boolean>({ required: true });
</script>

<template>
  <UiCheckbox
    v-model="isDelivered"
    label="A redirect counts as delivered"
    hint="For Google Apps Script, which does its work and then answers 302. Redirects are never followed."
  />
</template>
