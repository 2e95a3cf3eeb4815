<script setup lang="ts">
import type { Destination } from '@waybill/contracts';
import { answerFields } from '@waybill/domain';
import { computed } from 'vue';
import { inWords } from '../../pages/builder/edits/breakage';
import { useCurrentForm } from '../../pages/form/current-form';
import { UiNotice } from '../../ui';
import { kindOf } from '../kinds';

const { destination } = defineProps<{ destination: Destination }>();
const { form } = useCurrentForm();

const lost = computed(() => {
  const { templated, fieldsUsed } = kindOf(destination);
  const keys = new Set(answerFields(form.value.definition).map(({ key }) => key));
  return templated ? (fieldsUsed?.(destination.config) ?? []).filter((key) => !keys.has(key)) : [];
});
</script>

<template>
  <UiNotice
    v-if="lost.length > 0"
    tone="warning"
    :title="`Its template names ${lost.length === 1 ? 'a question' : 'questions'} that the form no longer has`"
  >
    Until it is edited, new responses are sent with {{ inWords(lost.map((key) => `“${key}”`)) }} unanswered.
  </UiNotice>
</template>
