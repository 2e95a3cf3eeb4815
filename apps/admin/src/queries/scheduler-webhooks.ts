import { defineQueryOptions } from '@pinia/colada';
import { allPages, type RequestBody } from '@waybill/api-client';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const schedulerWebhooksQuery = defineQueryOptions({
  key: keys.schedulerWebhooks,
  query: () => allPages((query) => api.get('/api/v1/scheduler-webhooks', { query })),
});

export function addSchedulerWebhook(body: RequestBody<'post', '/api/v1/scheduler-webhooks'>) {
  return mutateWithoutWaiting(api.post('/api/v1/scheduler-webhooks', { body }), keys.schedulerWebhooks);
}

export function removeSchedulerWebhook(id: string) {
  return mutate(api.delete('/api/v1/scheduler-webhooks/{id}', { path: { id } }), keys.schedulerWebhooks);
}
