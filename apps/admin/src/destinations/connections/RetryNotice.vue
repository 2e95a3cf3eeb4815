<script setup lang="ts">
import type { Connection } from '@waybill/contracts';
import { computed } from 'vue';
import { useAction } from '../../composables/useAction';
import { repairReport } from '../../deliveries/repair';
import { plural } from '../../format/numbers';
import { retryConnection } from '../../queries/connections';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiNotice } from '../../ui';

// It follows from what is stored, so every form shows it, wherever the account was reconnected.
const { connection } = defineProps<{ connection: Connection }>();

const signIn = useSignIn();
const waiting = computed(() => connection.usedBy.filter(({ awaitingRetry }) => awaitingRetry > 0));
const failed = computed(() => waiting.value.reduce((sum, { awaitingRetry }) => sum + awaitingRetry, 0));
const where = computed(() => {
  const forms = new Map(waiting.value.map(({ formId, formName }) => [formId, formName]));
  return forms.size > 1 ? plural(forms.size, 'form') : `“${waiting.value[0]?.formName}”`;
});

const retry = useAction(async () => {
  const result = await retryConnection(connection.id);
  return repairReport(result, 'queued', 'Nothing left to retry');
});
</script>

<template>
  <UiNotice v-if="failed > 0 && signIn.canManage" tone="accent" role="status">
    {{ connection.displayName }} is connected again.
    {{ plural(failed, 'delivery is', 'deliveries are') }} still undelivered in {{ where }}.
    <template #actions>
      <UiButton small variant="primary" :busy="retry.busy" @click="retry.run()">Retry now</UiButton>
    </template>
  </UiNotice>
</template>
