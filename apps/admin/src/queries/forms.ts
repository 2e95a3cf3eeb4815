import { defineQueryOptions } from '@pinia/colada';
import { allPages } from '@waybill/api-client';
import type { FileLinks, FormBackend, Switches } from '@waybill/domain';
import { api } from '../api/client';
import { mutate, mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const formsQuery = defineQueryOptions({
  key: keys.forms,
  query: () => allPages((query) => api.get('/api/v1/forms', { query })),
});

export const formQuery = defineQueryOptions((id: string) => ({
  key: [...keys.form, id],
  query: () => api.get('/api/v1/forms/{id}', { path: { id } }),
}));

/** The draft that the builder opens with. From then on the builder keeps itself in step with the server. */
export const draftQuery = defineQueryOptions((id: string) => ({
  key: [...keys.draft, id],
  query: () => api.get('/api/v1/forms/{id}/draft', { path: { id } }),
}));

export function importForm(file: ArrayBuffer) {
  return mutateWithoutWaiting(api.post('/api/v1/forms/import', { body: file }), keys.forms);
}

export interface FormChanges extends Partial<Switches> {
  name?: string;
  notificationEmail?: string;
  slug?: string | null;
  fileLinks?: FileLinks;
  movedFrom?: FormBackend | null;
  /** One on each line. */
  allowedOrigins?: string;
  closed?: boolean;
}

export function updateForm(id: string, body: FormChanges) {
  return mutate(api.patch('/api/v1/forms/{id}', { path: { id }, body }), keys.form);
}

/** The form's own queries are left alone, or its page would say "not found" before it is left. */
export function deleteForm(id: string) {
  return mutateWithoutWaiting(api.delete('/api/v1/forms/{id}', { path: { id } }), keys.forms);
}
