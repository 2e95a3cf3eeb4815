import { defineQueryOptions } from '@pinia/colada';
import { api } from '../api/client';
import { mutate } from './cache';
import { keys } from './keys';

export const pushStatusQuery = defineQueryOptions((id: string) => ({
  key: [...keys.workspace, 'push-status', id],
  query: () => api.get('/api/v1/forms/{id}/push', { path: { id } }),
}));

export function stopManaging(id: string) {
  return mutate(api.delete('/api/v1/forms/{id}/push', { path: { id } }), keys.form);
}
