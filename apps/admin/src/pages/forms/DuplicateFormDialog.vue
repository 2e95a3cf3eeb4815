<script setup lang="ts">
import type { FormCopies, FormSummary } from '@waybill/contracts';
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api/client';
import { plural } from '../../format/numbers';
import { UiCheckbox, UiFormDialog } from '../../ui';
import CopyLeftOut from '../settings/copying/CopyLeftOut.vue';

const { form } = defineProps<{ form: FormSummary }>();
defineEmits<{ close: [] }>();

const router = useRouter();
const withDestinations = ref(false);
const leftOut = ref<FormCopies>();
const openBuilder = (id: string) => router.push(`/forms/${id}/build`);

async function duplicate() {
  const { id, name, copies } = await api.post('/api/v1/forms/{id}/duplicate', {
    path: { id: form.id },
    body: { withDestinations: withDestinations.value },
  });
  if (copies?.some(({ status }) => status === 'blocked')) leftOut.value = { id, name, copies };
  else await openBuilder(id);
  const copied = copies?.filter(({ status }) => status === 'copied').length;
  return `Form duplicated, ${copied ? `with ${plural(copied, 'destination')}` : 'without its destinations'}`;
}
</script>

<template>
  <CopyLeftOut v-if="leftOut" :forms="[leftOut]" @close="openBuilder(leftOut.id)" />
  <UiFormDialog
    v-else
    :title="`Duplicate ${form.name}`"
    description="The copy has its draft and settings, and no responses. Nobody sees it until you publish."
    action="Duplicate"
    :submit="duplicate"
    @close="$emit('close')"
  >
    <UiCheckbox
      v-model="withDestinations"
      :label="`Also copy its ${plural(form.destinationCount, 'destination')}`"
      hint="The copy then delivers to the same places, with the same secrets."
    />
  </UiFormDialog>
</template>
