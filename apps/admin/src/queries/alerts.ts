import { defineQueryOptions } from '@pinia/colada';
import type { RequestBody } from '@waybill/api-client';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const alertStatusQuery = defineQueryOptions({
  key: keys.alertStatus,
  query: () => api.get('/api/v1/alerts/status'),
});

export const alertsQuery = defineQueryOptions((cursor: string) => ({
  key: [...keys.alerts, cursor],
  query: () => api.get('/api/v1/alerts', { query: { limit: 25, cursor } }),
}));

export function testMail() {
  return mutateWithoutWaiting(api.post('/api/v1/alerts/test-mail'), keys.alertStatus);
}

export function testSecondRoute() {
  return api.post('/api/v1/alerts/route/test');
}

export function setSecondRoute(body: RequestBody<'put', '/api/v1/alerts/route'>) {
  return mutateWithoutWaiting(api.put('/api/v1/alerts/route', { body }), keys.alertStatus);
}

export function removeSecondRoute() {
  return mutate(api.delete('/api/v1/alerts/route'), keys.alertStatus);
}

export function changeAlertSettings(body: RequestBody<'patch', '/api/v1/alerts/settings'>) {
  return mutate(api.patch('/api/v1/alerts/settings', { body }), keys.alertStatus);
}
