import { defineQueryOptions } from '@pinia/colada';
import type { FormAccess } from '@waybill/contracts';
import { api } from '../api/client';
import { invalidate } from './cache';
import { keys } from './keys';

export const loadFormAccess = (id: string) => api.get('/api/v1/forms/{id}/access', { path: { id } });

export const formAccessQuery = defineQueryOptions((id: string) => ({
  key: [...keys.form, id, 'access'],
  query: () => loadFormAccess(id),
}));

/** A refusal loads it again too, since it may mean that someone else was quicker. */
export function setFormAccess(id: string, body: FormAccess) {
  return api.put('/api/v1/forms/{id}/access', { path: { id }, body }).finally(() => invalidate(keys.form));
}
