<script setup lang="ts">
import { Globe, Pencil, X } from '@lucide/vue';
import type { AllowDomainRequest, AllowedDomain } from '@waybill/contracts';
import { computed, shallowRef } from 'vue';
import { RouterLink } from 'vue-router';
import { useAction } from '../../composables/useAction';
import {
  allowedDomainsQuery,
  removeAllowedDomain,
  singleSignOnLinkQuery,
  singleSignOnQuery,
} from '../../queries/single-sign-on';
import { useApiQuery } from '../../queries/useApiQuery';
import { UiButton, UiEmpty, UiLoaded, UiMenu, UiMenuItem, UiSection, UiTable } from '../../ui';
import { ROLE_CHOICES } from '../workspace/choices';
import AllowDomainDialog from './AllowDomainDialog.vue';

const status = useApiQuery(singleSignOnQuery);
const domains = useApiQuery(() => (status.data?.label ? allowedDomainsQuery : undefined), { every: 15_000 });
const link = useApiQuery(() => (status.data?.label ? singleSignOnLinkQuery : undefined));
const editing = shallowRef<AllowDomainRequest>();

/** The one domain that this owner can add, unless it is there already. */
const ownDomain = computed(() => {
  const own = link.data?.email?.split('@')[1];
  return domains.data?.every(({ domain }) => domain !== own) ? own : undefined;
});

const remove = useAction(async ({ id, domain }: AllowedDomain) => {
  await removeAllowedDomain(id);
  return `Nobody else joins from ${domain}. Those who have joined stay.`;
});
</script>

<template>
  <UiSection
    v-if="status.data?.label"
    title="Allowed domains"
    :description="`People with an address here join when they sign in with ${status.data.label}.`"
  >
    <template #actions>
      <UiButton
        v-if="ownDomain"
        :icon="Globe"
        @click="editing = { domain: ownDomain, role: 'viewer', canExport: false }"
      >
        Allow your domain
      </UiButton>
    </template>
    <UiLoaded v-slot="{ data }" :query="domains" what="the allowed domains">
      <UiEmpty v-if="data.length === 0" :icon="Globe" title="Only invited people join">
        <template v-if="link.data && !link.data.email">
          To allow your own domain, first <RouterLink to="/account">link your account</RouterLink>.
        </template>
        <template v-else>Allow your own domain to let colleagues in without an invitation.</template>
      </UiEmpty>
      <UiTable v-else label="Allowed domains" :columns="['Domain', 'Newcomers', 'Actions']">
        <tr v-for="allowed in data" :key="allowed.id">
          <td class="wide label">{{ allowed.domain }}</td>
          <td>{{ ROLE_CHOICES[allowed.role].label }}, {{ allowed.canExport ? 'can' : 'cannot' }} export</td>
          <td class="actions">
            <UiMenu :label="`Actions for ${allowed.domain}`">
              <UiMenuItem :icon="Pencil" @select="editing = allowed">Change</UiMenuItem>
              <UiMenuItem :icon="X" danger @select="remove.run(allowed)">Stop allowing</UiMenuItem>
            </UiMenu>
          </td>
        </tr>
      </UiTable>
    </UiLoaded>
    <AllowDomainDialog v-if="editing" :initial="editing" @close="editing = undefined" />
  </UiSection>
</template>
