<script setup lang="ts">
import type { Submission } from '@waybill/contracts';
import { computed } from 'vue';
import { exactTime } from '../../format/time';
import { useCurrentForm } from '../../pages/form/current-form';
import { latestResponsesQuery } from '../../queries/previews';
import { useApiQuery } from '../../queries/useApiQuery';
import { useSignIn } from '../../stores/sign-in';
import { UiSelect } from '../../ui';

const LONGEST_NAME = 40;

/** Blank for the latest. */
const chosenId = defineModel<string>({ required: true });

const signIn = useSignIn();
const responses = useApiQuery(latestResponsesQuery(useCurrentForm().form.value.id));

function nameOf({ answers, phase, createdAt }: Submission): string {
  const firstText = Object.values(answers).find((answer) => typeof answer === 'string' && answer);
  return [
    typeof firstText === 'string' && firstText.slice(0, LONGEST_NAME),
    phase === 'partial' && 'Partial',
    exactTime(createdAt, signIn.timeZone),
  ]
    .filter(Boolean)
    .join(' · ');
}

const options = computed(() => [
  { value: '', label: 'The latest response' },
  ...(responses.data?.items ?? []).map((each) => ({ value: each.id, label: nameOf(each) })),
]);
</script>

<template>
  <UiSelect v-if="options.length > 1" v-model="chosenId" label="Response to preview" hide-label :options />
</template>
