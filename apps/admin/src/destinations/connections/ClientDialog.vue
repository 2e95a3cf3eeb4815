<script setup lang="ts">
import type { Connection } from '@waybill/contracts';
import { reactive } from 'vue';
import { UiDisclosure, UiInput, UiSelect } from '../../ui';
import CredentialDialog from './CredentialDialog.vue';
import type { ClientGuide } from './provider-guide';
import { myDomainProblem, salesforceTokenUrl, typedUrl } from './salesforce-domain';

const WAYS = [
  { value: '', label: 'Whichever works' },
  { value: 'basic', label: 'In a Basic header' },
  { value: 'body', label: 'In the request’s body' },
] as const;
const VERBATIM = { autocomplete: 'off', autocapitalize: 'off', spellcheck: false };

const {
  provider,
  connection,
  apiUrl = '',
} = defineProps<{ provider: ClientGuide; connection?: Connection; apiUrl?: string }>();

const isSalesforce = provider.id === 'salesforce';
const { tokenUrl = '', clientId = '', scope = '', audience = '', apiOrigins = '' } = connection?.facts ?? {};
const typed = reactive({
  tokenUrl: isSalesforce ? (typedUrl(tokenUrl)?.origin ?? '') : tokenUrl,
  clientId,
  clientSecret: '',
  scope,
  audience,
  apiOrigins: connection ? apiOrigins : (typedUrl(apiUrl)?.origin ?? ''),
  sendAs: '' as (typeof WAYS)[number]['value'],
});

function credential() {
  const client = {
    ...typed,
    tokenUrl: isSalesforce ? salesforceTokenUrl(typed.tokenUrl) : typed.tokenUrl,
    apiOrigins: typed.apiOrigins.split(/[\s,;]+/).filter(Boolean),
    sendAs: typed.sendAs || undefined,
  };
  return { provider: provider.name, client };
}
</script>

<template>
  <CredentialDialog :provider-title="provider.title" :connection :credential>
    <p class="muted small">{{ provider.intro }}</p>
    <UiInput
      v-if="isSalesforce"
      v-model="typed.tokenUrl"
      name="client.tokenUrl"
      label="My Domain"
      hint="Or paste the address of any page that you have open in Salesforce."
      placeholder="acme.my.salesforce.com"
      inputmode="url"
      :check="() => myDomainProblem(typed.tokenUrl)"
      v-bind="VERBATIM"
    />
    <UiInput
      v-else
      v-model="typed.tokenUrl"
      name="client.tokenUrl"
      label="Token URL"
      placeholder="https://auth.example.com/oauth/token"
      inputmode="url"
      v-bind="VERBATIM"
    />
    <UiInput v-model="typed.clientId" name="client.clientId" :label="provider.labels.id" v-bind="VERBATIM" />
    <UiInput
      v-model="typed.clientSecret"
      name="client.clientSecret"
      :label="provider.labels.secret"
      :hint="connection && 'Enter it again, even if it has not changed.'"
      v-bind="VERBATIM"
    />
    <template v-if="!isSalesforce">
      <UiInput
        v-model="typed.apiOrigins"
        name="client.apiOrigins"
        label="API address"
        hint="The token is sent nowhere else. Put spaces between several, or leave it empty if the token URL has the same host."
        placeholder="https://api.example.com"
        optional
        v-bind="VERBATIM"
      />
      <UiInput v-model="typed.scope" name="client.scope" label="Scope" optional v-bind="VERBATIM" />
    </template>
    <template v-if="!isSalesforce" #advanced>
      <UiDisclosure title="Advanced" :open="Boolean(audience)">
        <UiInput
          v-model="typed.audience"
          name="client.audience"
          label="Audience"
          hint="The API’s identifier, which Auth0 and some others ask for."
          optional
          v-bind="VERBATIM"
        />
        <UiSelect
          v-model="typed.sendAs"
          name="client.sendAs"
          label="Send the ID and secret"
          :options="WAYS"
        />
      </UiDisclosure>
    </template>
  </CredentialDialog>
</template>
