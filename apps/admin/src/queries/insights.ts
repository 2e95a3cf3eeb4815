import { defineQueryOptions } from '@pinia/colada';
import type { RequestQuery } from '@waybill/api-client';
import { api } from '../api/client';
import { keys } from './keys';

export type InsightsFilter = RequestQuery<'get', '/api/v1/forms/{id}/insights'>;

export const insightsQuery = defineQueryOptions(
  ({ formId, filter }: { formId: string; filter: InsightsFilter }) => ({
    key: [...keys.submissions, formId, 'insights', filter],
    query: () => api.get('/api/v1/forms/{id}/insights', { path: { id: formId }, query: filter }),
  }),
);
