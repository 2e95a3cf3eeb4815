<script setup lang="ts">
import { TooltipContent, TooltipPortal, TooltipRoot, TooltipTrigger } from 'reka-ui';
import { computed, ref } from 'vue';
import { exactTime, relativeTime } from '../format/time';
import { useSignIn } from '../stores/sign-in';
import { useClock } from './clock';

const { at, future } = defineProps<{
  at: string;
  /** For something scheduled, which reads "due now" once its time has passed. */
  future?: boolean;
}>();

const signIn = useSignIn();
const now = useClock();
const text = computed(() => relativeTime(Date.parse(at), now.value, future ? 'future' : 'past'));
const open = ref(false);
</script>

<template>
  <TooltipRoot v-model:open="open" disable-closing-trigger disable-hoverable-content>
    <TooltipTrigger as-child>
      <time class="time" :datetime="at" tabindex="0" @click="open = true">{{ text }}</time>
    </TooltipTrigger>
    <TooltipPortal>
      <TooltipContent class="tooltip" :side-offset="6" :collision-padding="8">
        {{ exactTime(at, signIn.timeZone) }}
      </TooltipContent>
    </TooltipPortal>
  </TooltipRoot>
</template>

<style>
.time {
  border-radius: 2px;
  white-space: nowrap;
}

.tooltip {
  z-index: var(--layer-popup);
  padding: var(--space-1) var(--space-2);
  border-radius: 6px;
  background: var(--text);
  color: var(--surface);
  font-size: var(--text-xs);
}
</style>
