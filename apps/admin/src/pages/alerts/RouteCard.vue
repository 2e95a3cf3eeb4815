<script setup lang="ts">
import { Send } from '@lucide/vue';
import type { AlertTestResult } from '@waybill/contracts';
import { ref, type Component } from 'vue';
import { useAction } from '../../composables/useAction';
import { useSignIn } from '../../stores/sign-in';
import { UiButton, UiIconTile, UiNotice } from '../../ui';

const { test } = defineProps<{
  title: string;
  icon: Component;
  /** Left out while there is nothing to test. */
  test?: () => Promise<AlertTestResult>;
}>();
const signIn = useSignIn();

const result = ref<AlertTestResult>();
const sendTest = useAction(async () => {
  result.value = undefined;
  result.value = await test?.();
});
defineExpose({ forgetTest: () => (result.value = undefined) });
</script>

<template>
  <section class="route card" :aria-label="title">
    <div class="grow padded stack">
      <div class="heading row">
        <UiIconTile :icon />
        <h2 class="grow">{{ title }}</h2>
        <slot name="badge" />
      </div>
      <slot />
      <UiNotice v-if="result?.sent" role="status" tone="success" :title="`Test sent to ${result.to}`" />
      <UiNotice v-else-if="result" role="status" tone="danger" title="Test failed">
        {{ result.error }} {{ result.advice }}
      </UiNotice>
    </div>
    <div v-if="signIn.canManage && (test || $slots.actions)" class="card-footer">
      <UiButton v-if="test" small :icon="Send" :busy="sendTest.busy" @click="sendTest.run()">
        Send test
      </UiButton>
      <slot name="actions" />
    </div>
  </section>
</template>

<style scoped>
.route {
  display: flex;
  flex-direction: column;
  overflow-wrap: anywhere;
}

.heading {
  gap: var(--space-3);
}
</style>
