import { defineQueryOptions } from '@pinia/colada';
import type { RequestBody, RequestQuery } from '@waybill/api-client';
import type { BulkAction, BulkScope } from '@waybill/contracts';
import { api } from '../api/client';
import { mutate } from './cache';
import { keys } from './keys';

export const activitySummaryQuery = defineQueryOptions(
  (query: RequestQuery<'get', '/api/v1/activity/summary'>) => ({
    key: [...keys.activity, 'summary', query],
    query: () => api.get('/api/v1/activity/summary', { query }),
  }),
);

export const workspaceCardsQuery = defineQueryOptions((query: RequestQuery<'get', '/api/v1/activity'>) => ({
  key: [...keys.activity, 'cards', query],
  query: () => api.get('/api/v1/activity', { query }),
}));

export const recoveryQuery = defineQueryOptions({
  key: [...keys.activity, 'recovery'],
  query: () => api.get('/api/v1/activity/recovery'),
});

export const bulkPreviewQuery = defineQueryOptions(
  (body: RequestBody<'post', '/api/v1/activity/preview'>) => ({
    key: [...keys.bulkPreview, body],
    query: () => api.post('/api/v1/activity/preview', { body }),
  }),
);

export function actInBulk(action: BulkAction, body: BulkScope) {
  return mutate(api.post(`/api/v1/activity/${action}`, { body }), keys.activity);
}
