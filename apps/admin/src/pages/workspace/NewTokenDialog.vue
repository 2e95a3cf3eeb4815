<script setup lang="ts">
import type { CreatedApiToken } from '@waybill/contracts';
import { reactive } from 'vue';
import { createToken, type NewToken } from '../../queries/tokens';
import { UiCheckbox, UiField, UiFormDialog, UiInput, UiSelect } from '../../ui';
import { SCOPE_CHOICES } from './choices';

const LIFETIMES = [
  { value: null, label: 'Never' },
  { value: 30, label: 'In 30 days' },
  { value: 90, label: 'In 90 days' },
  { value: 365, label: 'In a year' },
];

const emit = defineEmits<{ created: [token: CreatedApiToken] }>();
const request = reactive<NewToken>({ name: '', scopes: ['read'], expiresInDays: null });

async function create() {
  emit('created', await createToken(request));
}
</script>

<template>
  <UiFormDialog title="New API token" action="Create token" :submit="create">
    <UiInput
      v-model="request.name"
      name="name"
      label="Name"
      hint="What will use it."
      autocomplete="off"
      autofocus
    />
    <UiField name="scopes" label="Scopes" group>
      <UiCheckbox
        v-for="choice in SCOPE_CHOICES"
        :key="choice.value"
        v-model="request.scopes"
        v-bind="choice"
      />
    </UiField>
    <UiSelect v-model="request.expiresInDays" name="expiresInDays" label="Expires" :options="LIFETIMES" />
  </UiFormDialog>
</template>
