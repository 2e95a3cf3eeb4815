import { defineQueryOptions } from '@pinia/colada';
import type { RequestBody, RequestQuery } from '@waybill/api-client';
import { api } from '../api/client';
import { invalidate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const activityQuery = defineQueryOptions((formId: string) => ({
  key: [...keys.activity, formId],
  query: () => api.get('/api/v1/forms/{id}/activity', { path: { id: formId } }),
}));

export type DeliveriesFilter = RequestQuery<'get', '/api/v1/forms/{id}/deliveries'>;

export const deliveriesQuery = defineQueryOptions(
  ({ formId, ...query }: DeliveriesFilter & { formId: string }) => ({
    key: [...keys.deliveries, formId, query],
    query: () => api.get('/api/v1/forms/{id}/deliveries', { path: { id: formId }, query }),
  }),
);

export const deliveryQuery = defineQueryOptions((id: string) => ({
  key: [...keys.delivery, id],
  query: () => api.get('/api/v1/deliveries/{id}', { path: { id } }),
}));

/** A destination repairs all of its deliveries; a delivery, itself. */
export interface RepairTarget {
  of: 'destinations' | 'deliveries';
  id: string;
}

const SHOW_DELIVERIES = [keys.activity, keys.deliveries, keys.delivery, keys.submission];

/** A refusal usually means that the screen is out of date, so that refreshes it too. */
export function repair(action: 'retry' | 'dismiss', { of, id }: RepairTarget) {
  return api.post(`/api/v1/${of}/{id}/${action}`, { path: { id } }).finally(() => {
    // The grid's search may take long, so it is not waited for.
    void invalidate(keys.submissions);
    return invalidate(...SHOW_DELIVERIES);
  });
}

export function sendPastResponses(
  destinationId: string,
  body: RequestBody<'post', '/api/v1/destinations/{id}/backfill'>,
) {
  const request = api.post('/api/v1/destinations/{id}/backfill', { path: { id: destinationId }, body });
  return mutateWithoutWaiting(request, ...SHOW_DELIVERIES);
}
