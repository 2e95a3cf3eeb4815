<script setup lang="ts">
import { LONGEST_LIMIT_SECONDS, MOST_REQUESTS_IN_LIMIT } from '@waybill/contracts';
import type { SendRate } from '@waybill/domain';
import NumberInput from '../conditions/NumberInput.vue';
import { UiCheckbox } from '../ui';

const rate = defineModel<SendRate | null>({ required: true });
/** What ticking the box brings back. */
let lastRate: SendRate = { requests: 60, perSeconds: 60 };

function setLimited(isLimited?: boolean) {
  lastRate = rate.value ?? lastRate;
  rate.value = isLimited ? lastRate : null;
}
</script>

<template>
  <UiCheckbox
    :model-value="rate !== null"
    name="rateLimited"
    label="Limit the rate"
    hint="What is over the limit waits, and uses up no attempts. A preset already keeps to its service's limit."
    @update:model-value="setLimited"
  />
  <div v-if="rate" class="rate">
    <NumberInput
      v-model="rate.requests"
      name="rateLimit.requests"
      label="Most attempts"
      :min="1"
      :max="MOST_REQUESTS_IN_LIMIT"
      whole
      required
      inputmode="numeric"
    />
    <NumberInput
      v-model="rate.perSeconds"
      name="rateLimit.perSeconds"
      label="Within seconds"
      :min="1"
      :max="LONGEST_LIMIT_SECONDS"
      whole
      required
      inputmode="numeric"
    />
  </div>
</template>

<style scoped>
.rate {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-3);
  align-items: start;
}
</style>
