<script setup lang="ts">
import type { Attempt, Call } from '@waybill/contracts';
import { computed, ref } from 'vue';
import { duration, exactTime } from '../format/time';
import { useSignIn } from '../stores/sign-in';
import { UiBadge, UiDisclosure } from '../ui';
import CallView from './CallView.vue';
import { OUTCOMES, remarkOn } from './vocabulary';

const { attempt, startsOpen } = defineProps<{
  attempt: Attempt;
  startsOpen: boolean;
  /** The delivery's own error or warning, which need not be repeated. */
  saidAbove: string | null;
}>();
const open = ref(startsOpen);
const remark = computed(() => remarkOn(attempt));
const signIn = useSignIn();

function callTitle({ request, response }: Call): string {
  return `${request.method} ${new URL(request.url).pathname} · ${response?.status ?? 'no answer'}`;
}
</script>

<template>
  <UiDisclosure v-model:open="open">
    <template #summary>
      <span class="grow row wrap small">
        <span class="label">Attempt {{ attempt.number }}</span>
        <UiBadge :tone="OUTCOMES[attempt.outcome].tone" :icon="OUTCOMES[attempt.outcome].icon">
          {{ OUTCOMES[attempt.outcome].word }}
        </UiBadge>
        <span v-if="attempt.httpStatus" class="mono">HTTP {{ attempt.httpStatus }}</span>
        <span v-if="attempt.durationMs !== null" class="muted">{{ duration(attempt.durationMs) }}</span>
        <time v-if="attempt.startedAt" class="when muted" :datetime="attempt.startedAt">
          {{ exactTime(attempt.startedAt, signIn.timeZone) }}
        </time>
      </span>
    </template>
    <template v-if="open">
      <p v-if="attempt.outcome === 'in_flight'" class="small muted">Waiting for the answer.</p>
      <p v-if="remark && remark !== saidAbove" class="small">{{ remark }}</p>
      <UiDisclosure v-for="(call, index) in attempt.earlier" :key="index" :title="callTitle(call)">
        <CallView v-bind="call" />
      </UiDisclosure>
      <CallView v-if="attempt.request" :request="attempt.request" :response="attempt.response" />
    </template>
  </UiDisclosure>
</template>

<style scoped>
.when {
  @media (width >= 720px) {
    margin-left: auto;
  }
}

.wrap {
  row-gap: 0;
}
</style>
