<script setup lang="ts">
import InputRow from '../../pages/builder/parts/InputRow.vue';
import { UiInput, UiSelect } from '../../ui';
import { oauth2Provider } from '../connections/client-guides';
import ConnectionField from '../connections/ConnectionField.vue';
import SecretInput from '../SecretInput.vue';
import { rowsProblem } from '../webhook/header-rows';
import { SIGN_INS } from './sign-in';
import type { SignInDraft } from './useSignInDraft';

const KEPT_SECRET = 'Stored encrypted and never shown again.';

defineProps<{ apiUrl: string }>();
const typed = defineModel<SignInDraft>({ required: true });

function checkName(): string | undefined {
  const name = typed.value.header.name.trim();
  if (!name) return 'Give the header a name.';
  const isRepeated = Object.keys(typed.value.otherHeaders).some(
    (other) => other.toLowerCase() === name.toLowerCase(),
  );
  return isRepeated ? `${name} is also among the custom headers, under Advanced.` : undefined;
}

function checkValue(): string | undefined {
  const { header } = typed.value;
  if (!header.value.trim()) return 'Enter the key or token.';
  return header.name.trim() ? rowsProblem([header]) : undefined;
}
</script>

<template>
  <UiSelect v-model="typed.signIn" label="Sign-in" :options="SIGN_INS" />
  <InputRow v-if="typed.signIn === 'header'">
    <UiInput
      v-model="typed.header.name"
      name="signInHeader"
      label="Header name"
      :check="checkName"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
    />
    <SecretInput
      v-model="typed.header.value"
      :name="`config.headers.${typed.header.name.trim()}`"
      label="Header value"
      :placeholder="/^authorization$/i.test(typed.header.name) ? 'Bearer …' : undefined"
      :hint="KEPT_SECRET"
      :check="checkValue"
    />
  </InputRow>
  <InputRow v-else-if="typed.signIn === 'basic'">
    <SecretInput v-model="typed.basicAuth.username" name="config.basicAuth.username" label="User name" />
    <SecretInput
      v-model="typed.basicAuth.password"
      name="config.basicAuth.password"
      label="Password"
      :hint="KEPT_SECRET"
    />
  </InputRow>
  <ConnectionField
    v-else-if="typed.signIn === 'oauth'"
    v-model="typed.connectionId"
    :provider="oauth2Provider"
    :api-url
  />
</template>
