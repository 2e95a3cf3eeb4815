<script setup lang="ts">
import { Check } from '@lucide/vue';
import { computed } from 'vue';
import { useTour } from './tour';

const STEPS = [
  {
    id: 'submit',
    title: 'Submit the form',
    hint: 'Fill it in on the sample site, and watch it arrive everywhere.',
  },
  {
    id: 'break',
    title: 'Break a destination',
    hint: 'A webhook retries for 15 s. Revoked access fails at once.',
  },
  {
    id: 'alert',
    title: 'Read the alert',
    hint: 'The first lands in the inbox at once. Those that follow share one mail.',
  },
  { id: 'repair', title: 'Repair it', hint: 'Mend or reconnect it, then choose “Retry now” in the admin.' },
] as const;

const done = useTour();
const current = computed(() => STEPS.find(({ id }) => !done.value[id]));
</script>

<template>
  <ol class="steps card" aria-label="Tour">
    <li
      v-for="(step, index) in STEPS"
      :key="step.id"
      class="step row"
      :aria-current="step === current ? 'step' : undefined"
    >
      <span v-if="done[step.id]" class="mark" data-tone="success" role="img" aria-label="Done"
        ><Check
      /></span>
      <span v-else class="mark" data-tone="neutral">{{ index + 1 }}</span>
      <div>
        <strong>{{ step.title }}</strong>
        <p class="muted small">{{ step.hint }}</p>
      </div>
    </li>
  </ol>
</template>

<style scoped>
.steps {
  display: grid;
  grid-template-columns: repeat(4, 1fr);
  gap: 1px;
  overflow: hidden;
  background: var(--border);

  @media (width < 1000px) {
    grid-template-columns: 1fr 1fr;
  }

  @media (width < 560px) {
    grid-template-columns: 1fr;
  }
}

.step {
  align-items: start;
  gap: var(--space-3);
  padding: var(--space-3) var(--space-4);
  background: var(--surface);
}

.mark {
  --icon-size: 14px;
  display: grid;
  flex: none;
  place-items: center;
  width: 22px;
  height: 22px;
  border-radius: 50%;
  background: var(--tone-soft);
  color: var(--tone);
  font-size: var(--text-xs);
  font-weight: 600;
}

[aria-current] {
  background: var(--accent-soft);

  .mark {
    background: var(--accent-solid);
    color: var(--text-on-solid);
  }
}
</style>
