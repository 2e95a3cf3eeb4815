<script setup lang="ts">
import type { FormRetention, KeptReason } from '@waybill/contracts';
import { computed } from 'vue';
import { useAction } from '../../../composables/useAction';
import { count, plural } from '../../../format/numbers';
import { dismissPurgedFailures, expiredQuery } from '../../../queries/retention';
import { useApiQuery } from '../../../queries/useApiQuery';
import { useSignIn } from '../../../stores/sign-in';
import { confirm, UiButton, UiLoaded, UiNotice } from '../../../ui';
import { KEPT_BECAUSE, sumOf } from './words';

const { formId, times } = defineProps<{ formId: string; times: FormRetention }>();

const signIn = useSignIn();
const expired = useApiQuery(() => expiredQuery({ id: formId, times }), {
  every: (data) => data !== undefined && sumOf(data.removable) > 0 && 30_000,
});
const reasons = computed(() =>
  (Object.keys(KEPT_BECAUSE) as KeptReason[]).filter((name) => expired.data?.kept[name]),
);
const purged = computed(() =>
  expired.data ? expired.data.kept.purgedFailure + expired.data.kept.unknownHistory : 0,
);

const dismiss = useAction(async () => {
  const agreed = await confirm({
    title: 'Dismiss the purged failures?',
    message: `${plural(purged.value, 'response')} that a destination may never have got will be removed, and younger ones like them when they reach their time. To deliver them instead, use “Send past responses” in Activity.`,
    action: 'Dismiss',
    danger: true,
  });
  if (!agreed) return undefined;
  await dismissPurgedFailures(formId);
  return 'Dismissed';
});
</script>

<template>
  <UiLoaded v-slot="{ data }" :query="expired" what="the count">
    <p class="small muted">
      {{
        sumOf(data.removable) > 0
          ? `${plural(sumOf(data.removable), 'response')} will be removed in the next run, within an hour.`
          : 'No response is waiting to be removed.'
      }}
    </p>
    <UiNotice
      v-if="reasons.length > 0"
      :tone="data.kept.failed + purged > 0 ? 'warning' : 'neutral'"
      :title="`${plural(sumOf(data.kept), 'response is past its time', 'responses are past their time')}, but kept`"
    >
      <ul class="reasons">
        <li v-for="name in reasons" :key="name">{{ count(data.kept[name]) }} {{ KEPT_BECAUSE[name] }}</li>
      </ul>
      <template v-if="data.kept.failed + data.kept.waiting + purged > 0" #actions>
        <UiButton small :to="`/forms/${formId}/activity`">Open Activity</UiButton>
        <UiButton v-if="purged > 0 && signIn.canManage" small :busy="dismiss.busy" @click="dismiss.run()">
          Dismiss purged failures
        </UiButton>
      </template>
    </UiNotice>
  </UiLoaded>
</template>

<style scoped>
.reasons {
  margin: 0;
  padding-left: var(--space-4);
  list-style: disc;
}
</style>
