import { defineQueryOptions } from '@pinia/colada';
import type { ExpiredCount, FormRetention } from '@waybill/contracts';
import { api } from '../api/client';
import { mutate } from './cache';
import { keys } from './keys';

const timesKey = [...keys.workspace, 'retention'];
const countKey = [...keys.workspace, 'expired'];

export const loadRetention = (id: string) => api.get('/api/v1/forms/{id}/retention', { path: { id } });

export const retentionQuery = defineQueryOptions((id: string) => ({
  key: [...timesKey, id],
  query: () => loadRetention(id),
}));

function addTo<Name extends string>(sums: Record<Name, number>, more: Record<Name, number>): void {
  for (const name of Object.keys(sums) as Name[]) sums[name] += more[name];
}

/** A large form takes several requests. */
export async function countExpired(id: string, times: FormRetention): Promise<ExpiredCount> {
  const count = (cursor?: string) =>
    api.post('/api/v1/forms/{id}/retention/count', { path: { id }, body: { ...times, cursor } });
  const total = await count();
  while (total.nextCursor) {
    const { removable, kept, nextCursor } = await count(total.nextCursor);
    addTo(total.removable, removable);
    addTo(total.kept, kept);
    total.nextCursor = nextCursor;
  }
  return total;
}

export const expiredQuery = defineQueryOptions(({ id, times }: { id: string; times: FormRetention }) => ({
  key: [...countKey, id, { ...times }],
  query: () => countExpired(id, times),
}));

export function setRetention(id: string, body: FormRetention & { confirmed: boolean }) {
  return mutate(api.put('/api/v1/forms/{id}/retention', { path: { id }, body }), timesKey);
}

export function dismissPurgedFailures(id: string) {
  return mutate(api.post('/api/v1/forms/{id}/retention/dismiss', { path: { id } }), countKey);
}
