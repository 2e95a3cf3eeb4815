<script setup lang="ts">
import { Lock } from '@lucide/vue';
import type { FormSummary } from '@waybill/contracts';
import { UiBadge } from '../../ui';

defineProps<{ form: FormSummary }>();
</script>

<template>
  <UiBadge v-if="form.restricted" :icon="Lock">Restricted</UiBadge>
</template>
