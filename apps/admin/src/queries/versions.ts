import { defineQueryOptions } from '@pinia/colada';
import { api } from '../api/client';
import { keys } from './keys';

// Their keys continue the form's, so that whatever publishes or edits it loads these again.

export const versionsQuery = defineQueryOptions(({ id, cursor }: { id: string; cursor?: string }) => ({
  key: [...keys.form, id, 'versions', cursor ?? ''],
  query: () => api.get('/api/v1/forms/{id}/versions', { path: { id }, query: { cursor, limit: 20 } }),
}));

export type Side = number | 'draft';

export const changesQuery = defineQueryOptions(({ id, from, to }: { id: string; from: Side; to: Side }) => ({
  key: [...keys.form, id, 'changes', from, to],
  query: () =>
    api.get('/api/v1/forms/{id}/changes', { path: { id }, query: { from: `${from}`, to: `${to}` } }),
}));
