<script setup lang="ts">
import { SHORTEST_IDENTITY_KEY, type CreatedIdentityKey } from '@waybill/contracts';
import { ref } from 'vue';
import { createIdentityKey } from '../../queries/identity-keys';
import { UiFormDialog, UiInput } from '../../ui';

/** Without a key where it was supplied, since there is then nothing to show. */
const emit = defineEmits<{ created: [key?: CreatedIdentityKey] }>();
const name = ref('');
const secret = ref('');

async function create() {
  const supplied = secret.value.trim() || undefined;
  const key = await createIdentityKey({ name: name.value.trim() || undefined, secret: supplied });
  emit('created', supplied ? undefined : key);
  return supplied && 'Added the key';
}
</script>

<template>
  <UiFormDialog title="New identity key" action="Add key" :submit="create">
    <UiInput
      v-model="name"
      name="name"
      label="Name"
      hint="What will sign with it."
      autocomplete="off"
      optional
      autofocus
    />
    <UiInput
      v-model="secret"
      name="secret"
      label="A key of your own"
      :hint="`At least ${SHORTEST_IDENTITY_KEY} random characters. Leave this empty to have one made.`"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      optional
    />
  </UiFormDialog>
</template>
