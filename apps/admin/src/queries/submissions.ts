import { defineQueryOptions } from '@pinia/colada';
import { allPages } from '@waybill/api-client';
import { api } from '../api/client';
import { mutateWithoutWaiting } from './cache';
import { keys } from './keys';

export const overviewQuery = defineQueryOptions(({ formId, spam }: { formId: string; spam: boolean }) => ({
  key: [...keys.submissions, formId, 'overview', spam],
  query: () =>
    api.get('/api/v1/forms/{id}/submissions/overview', {
      path: { id: formId },
      query: { spam: spam || undefined },
    }),
}));

export const submissionQuery = defineQueryOptions((id: string) => ({
  key: [...keys.submission, id],
  query: () => api.get('/api/v1/submissions/{id}', { path: { id } }),
}));

export const resendTargetsQuery = defineQueryOptions((id: string) => ({
  key: [...keys.resendTargets, id],
  query: () => allPages((query) => api.get('/api/v1/submissions/{id}/resend', { path: { id }, query })),
}));

// No change waits for the grid. Its search may take long, and it takes in new rows only once the selection is cleared.

export function resend(id: string, destinationIds: string[]) {
  const request = api.post('/api/v1/submissions/{id}/resend', { path: { id }, body: { destinationIds } });
  return mutateWithoutWaiting(request, keys.submissions, keys.submission);
}

const selection = (formId: string, submissionIds: string[]) => ({
  path: { id: formId },
  body: { submissionIds },
});

export function retrySubmissions(formId: string, ids: string[]) {
  const request = api.post('/api/v1/forms/{id}/submissions/retry-failed', selection(formId, ids));
  return mutateWithoutWaiting(request, keys.submissions);
}

export function moveOutOfSpam(formId: string, ids: string[]) {
  const request = api.post('/api/v1/forms/{id}/submissions/not-spam', selection(formId, ids));
  return mutateWithoutWaiting(request, keys.submissions);
}

export function deleteSubmissions(formId: string, ids: string[]) {
  const request = api.post('/api/v1/forms/{id}/submissions/delete', selection(formId, ids));
  return mutateWithoutWaiting(request, keys.submissions);
}
