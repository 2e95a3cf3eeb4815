<script setup lang="ts">
import { useAction } from '../../composables/useAction';
import { changeAlertSettings } from '../../queries/alerts';
import { useSignIn } from '../../stores/sign-in';
import { UiSwitch } from '../../ui';

const LABEL = 'Say when all has arrived';

defineProps<{ allClear: boolean }>();
const signIn = useSignIn();
const change = useAction(async (allClear: boolean) => {
  await changeAlertSettings({ allClear });
  return allClear ? 'A notice will follow when all has arrived' : 'No notice will follow an alert';
});
</script>

<template>
  <div class="setting row">
    <div class="grow small">
      <strong>{{ LABEL }}</strong>
      <p class="muted">One short mail, once every delivery that an alert named has got through.</p>
    </div>
    <UiSwitch
      :model-value="allClear"
      :label="LABEL"
      hide-label
      :disabled="!signIn.canManage"
      @update:model-value="change.run"
    />
  </div>
</template>

<style scoped>
.setting {
  gap: var(--space-3);
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}
</style>
