<script setup lang="ts">
import { FileCode } from '@lucide/vue';
import type { FormSummary } from '@waybill/contracts';
import { UiBadge } from '../../ui';

defineProps<{ form: FormSummary }>();
</script>

<template>
  <UiBadge v-if="form.managedFromCode" :icon="FileCode">Managed from code</UiBadge>
</template>
