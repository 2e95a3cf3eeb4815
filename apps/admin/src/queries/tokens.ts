import { defineQueryOptions } from '@pinia/colada';
import { allPages } from '@waybill/api-client';
import type { Scope } from '@waybill/contracts';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const tokensQuery = defineQueryOptions({
  key: keys.tokens,
  query: () => allPages((query) => api.get('/api/v1/tokens', { query })),
});

export interface NewToken {
  name: string;
  scopes: Scope[];
  canExport: boolean;
  expiresInDays: number | null;
}

export function createToken(body: NewToken) {
  return mutateWithoutWaiting(api.post('/api/v1/tokens', { body }), keys.tokens);
}

export function revokeToken(id: string) {
  return mutate(api.delete('/api/v1/tokens/{id}', { path: { id } }), keys.tokens);
}
