<script setup lang="ts">
import { WEBHOOK_TIMEOUT } from '@waybill/contracts';
import NumberInput from '../../conditions/NumberInput.vue';

const seconds = defineModel<number>({ required: true });
</script>

<template>
  <NumberInput
    v-model="seconds"
    name="config.timeoutSeconds"
    label="Timeout"
    :hint="`Seconds to wait for the whole answer, 1 to ${WEBHOOK_TIMEOUT.longest}.`"
    :min="1"
    :max="WEBHOOK_TIMEOUT.longest"
    :blank="WEBHOOK_TIMEOUT.default"
    inputmode="decimal"
  />
</template>
