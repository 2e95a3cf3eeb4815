import { defineQueryOptions } from '@pinia/colada';
import { allPages, type RequestBody } from '@waybill/api-client';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const connectionsQuery = defineQueryOptions({
  key: keys.connections,
  query: () => allPages((query) => api.get('/api/v1/connections', { query })),
});

export const connectionQuery = defineQueryOptions((id: string) => ({
  key: [...keys.connections, id],
  query: () => api.get('/api/v1/connections/{id}', { path: { id } }),
}));

export const providersQuery = defineQueryOptions({
  key: keys.providers,
  query: () => allPages((query) => api.get('/api/v1/providers', { query })),
});

export function addConnection(body: RequestBody<'post', '/api/v1/connections'>) {
  return mutateWithoutWaiting(api.post('/api/v1/connections', { body }), keys.connections);
}

export function renameConnection(id: string, body: { name?: string }) {
  return mutateWithoutWaiting(
    api.patch('/api/v1/connections/{id}', { path: { id }, body }),
    keys.connections,
  );
}

export function removeConnection(id: string) {
  return mutate(api.delete('/api/v1/connections/{id}', { path: { id } }), keys.connections);
}

export function reconnect(id: string, body: RequestBody<'post', '/api/v1/connections/{id}/reconnect'>) {
  const request = api.post('/api/v1/connections/{id}/reconnect', { path: { id }, body });
  return mutateWithoutWaiting(request, keys.connections, keys.destinations, keys.activity);
}

export function retryConnection(id: string) {
  return mutate(
    api.post('/api/v1/connections/{id}/retry', { path: { id } }),
    keys.connections,
    keys.activity,
  );
}
