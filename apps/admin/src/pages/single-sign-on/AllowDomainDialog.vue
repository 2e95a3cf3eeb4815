<script setup lang="ts">
import type { AllowDomainRequest } from '@waybill/contracts';
import { reactive } from 'vue';
import { allowDomain } from '../../queries/single-sign-on';
import { UiCheckbox, UiFormDialog, UiRadioCards } from '../../ui';
import { ROLE_CHOICES } from '../workspace/choices';

const { initial } = defineProps<{ initial: AllowDomainRequest }>();
const emit = defineEmits<{ close: [] }>();
const request = reactive({ domain: initial.domain, role: initial.role, canExport: initial.canExport });

async function submit() {
  await allowDomain(request);
  emit('close');
  return `People at ${request.domain} can join`;
}
</script>

<template>
  <UiFormDialog
    :title="`Allow ${request.domain}`"
    description="Everyone with a verified address there can join, and read every form that is not restricted. Someone who was removed needs an invitation."
    size="medium"
    action="Allow"
    :submit
    @close="emit('close')"
  >
    <UiRadioCards
      v-model="request.role"
      name="role"
      label="Role of newcomers"
      :options="[ROLE_CHOICES.viewer, ROLE_CHOICES.manager]"
    />
    <UiCheckbox v-model="request.canExport" label="Can export responses" />
  </UiFormDialog>
</template>
