<script setup lang="ts">
import type { CreatedApiToken } from '@waybill/contracts';
import { computed, reactive } from 'vue';
import { createToken, type NewToken } from '../../queries/tokens';
import { useSignIn } from '../../stores/sign-in';
import { UiCheckbox, UiField, UiFormDialog, UiInput, UiSelect } from '../../ui';
import { EXPORT_CHOICE, SCOPE_CHOICES } from './choices';

const LIFETIMES = [
  { value: null, label: 'Never' },
  { value: 30, label: 'In 30 days' },
  { value: 90, label: 'In 90 days' },
  { value: 365, label: 'In a year' },
];

const emit = defineEmits<{ created: [token: CreatedApiToken] }>();
const request = reactive<NewToken>({ name: '', scopes: ['read'], canExport: false, expiresInDays: null });
const signIn = useSignIn();
const offersExport = computed(() => signIn.workspace?.canExport === true && request.scopes.includes('read'));

async function create() {
  emit('created', await createToken({ ...request, canExport: request.canExport && offersExport.value }));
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
    <UiCheckbox v-if="offersExport" v-model="request.canExport" v-bind="EXPORT_CHOICE" />
    <UiSelect v-model="request.expiresInDays" name="expiresInDays" label="Expires" :options="LIFETIMES" />
  </UiFormDialog>
</template>
