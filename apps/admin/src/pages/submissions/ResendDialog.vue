<script setup lang="ts">
import { ApiError } from '@waybill/api-client';
import type { ResendTarget } from '@waybill/contracts';
import { ref, watch } from 'vue';
import { repairReport } from '../../deliveries/repair';
import { KINDS } from '../../destinations/kinds';
import { resend, resendTargetsQuery } from '../../queries/submissions';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiCheckbox, UiField, UiFormDialog, UiLoaded } from '../../ui';

const { submissionId } = defineProps<{ submissionId: string }>();
const emit = defineEmits<{ close: [] }>();

const targets = useApiQuery(resendTargetsQuery(submissionId));
const ticked = ref<string[]>([]);
watch(
  () => targets.data,
  (all = []) => (ticked.value = all.filter(({ matches }) => matches).map(({ id }) => id)),
);

function hintFor({ kind, label, matches, paused }: ResendTarget) {
  return [
    KINDS[kind].name,
    paused && 'Paused, so the copy will wait',
    !matches && 'Its trigger or condition does not match this response.',
  ]
    .filter((part) => part && part !== label)
    .join(' · ');
}

async function send() {
  if (ticked.value.length === 0)
    throw ApiError.invalidField('destinationIds', 'Tick at least one destination.');
  const result = await resend(submissionId, ticked.value);
  emit('close');
  return repairReport(result, 'queued');
}
</script>

<template>
  <UiFormDialog
    title="Re-send this response?"
    description="Each ticked destination gets another copy, even one that already has it. That can mean a second row, message or email."
    action="Re-send"
    :submit="send"
    @close="emit('close')"
  >
    <UiLoaded v-slot="{ data }" :query="targets" what="the destinations">
      <UiField label="Send to" name="destinationIds" group>
        <UiCheckbox
          v-for="target in data"
          :key="target.id"
          v-model="ticked"
          :value="target.id"
          :label="[target.label, target.detail].filter(Boolean).join(' · ')"
          :hint="hintFor(target)"
        />
      </UiField>
    </UiLoaded>
  </UiFormDialog>
</template>
