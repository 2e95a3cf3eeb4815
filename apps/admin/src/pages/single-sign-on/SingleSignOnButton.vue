<script setup lang="ts">
import { KeyRound } from '@lucide/vue';
import { api } from '../../api/client';
import { singleSignOnQuery } from '../../queries/single-sign-on';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiNotice } from '../../ui';
import { useDeparture } from './trip';

const { next, email } = defineProps<{ next: string; email?: string }>();
const status = useApiQuery(singleSignOnQuery);
const { leave, problem } = useDeparture(() =>
  api.post('/api/v1/single-sign-on/start', { body: { next, email } }),
);
</script>

<template>
  <div v-if="status.data?.label" class="stack">
    <p class="or small muted">or</p>
    <UiNotice v-if="problem" tone="danger" role="alert">{{ problem }}</UiNotice>
    <UiButton class="continue" :icon="KeyRound" :busy="leave.busy" @click="leave.run()">
      Continue with {{ status.data.label }}
    </UiButton>
  </div>
</template>

<style scoped>
.or {
  display: flex;
  align-items: center;
  gap: var(--space-3);
  margin-top: calc(-1 * var(--space-2));

  &::before,
  &::after {
    content: '';
    flex: 1;
    border-top: 1px solid var(--border);
  }
}

.stack .continue {
  white-space: normal;
  line-height: 1.1;
}
</style>
