import { defineQueryOptions } from '@pinia/colada';
import { allPages } from '@waybill/api-client';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

const key = [...keys.workspace, 'identity-keys'];

export const identityKeysQuery = defineQueryOptions({
  key,
  query: () => allPages((query) => api.get('/api/v1/identity-keys', { query })),
});

export function createIdentityKey(body: { name?: string; secret?: string }) {
  return mutateWithoutWaiting(api.post('/api/v1/identity-keys', { body }), key);
}

export function removeIdentityKey(id: string, force = false) {
  const query = force ? { force: 'true' } : {};
  return mutate(api.delete('/api/v1/identity-keys/{id}', { path: { id }, query }), key);
}
