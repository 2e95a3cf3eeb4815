import { defineQueryOptions } from '@pinia/colada';
import { allPages } from '@waybill/api-client';
import type { AllowDomainRequest } from '@waybill/contracts';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const singleSignOnQuery = defineQueryOptions({
  key: keys.singleSignOn,
  query: () => api.get('/api/v1/single-sign-on'),
});

export const singleSignOnLinkQuery = defineQueryOptions({
  key: keys.singleSignOnLink,
  query: () => api.get('/api/v1/single-sign-on/link'),
});

export const allowedDomainsQuery = defineQueryOptions({
  key: keys.allowedDomains,
  query: () => allPages((query) => api.get('/api/v1/allowed-domains', { query })),
});

export function unlinkSingleSignOn() {
  return mutate(api.delete('/api/v1/single-sign-on/link'), keys.singleSignOnLink);
}

export function allowDomain(body: AllowDomainRequest) {
  return mutateWithoutWaiting(api.post('/api/v1/allowed-domains', { body }), keys.allowedDomains);
}

export function removeAllowedDomain(id: string) {
  return mutate(api.delete('/api/v1/allowed-domains/{id}', { path: { id } }), keys.allowedDomains);
}
