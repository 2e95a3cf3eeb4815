<script setup lang="ts">
import { Split } from '@lucide/vue';
import { conditionProblems, type Condition } from '@waybill/domain';
import { computed } from 'vue';
import { conditionWords } from '../../conditions/words';
import { UiNotice } from '../../ui';
import { useCurrentForm } from '../form/current-form';

const { condition } = defineProps<{ condition: Condition }>();
const { form } = useCurrentForm();
const words = computed(() => `Only when ${conditionWords(condition, form.value.definition)}`);
const fits = computed(() => conditionProblems(condition, form.value.definition).length === 0);
</script>

<template>
  <p v-if="fits" class="row small muted"><Split /><span class="grow">{{ words }}</span></p>
  <UiNotice v-else tone="warning" title="Its condition no longer fits the form">
    {{ words }}. Until it is edited, responses may not be sent here.
  </UiNotice>
</template>
