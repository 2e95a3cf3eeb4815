// None of these is cached: a key would hold who was looked for.
import { ApiError, createApiClient, type RequestBody } from '@waybill/api-client';
import { requestContext } from '../api/client';
import { mutateWithoutWaiting } from './cache';
import { keys } from './keys';

function withWorkspace(request: Request): Request {
  if (requestContext.workspaceId) request.headers.set('x-waybill-workspace', requestContext.workspaceId);
  return request;
}

function noteRefusal({ status }: Response): void {
  if (status === 401) requestContext.onSignedOut?.();
  if (status === 403 || status === 404) requestContext.onRefused?.();
}

/** A request reads every response of the workspace, and an erasure's reply is its receipt, so it is waited for. */
const patientApi = createApiClient({
  baseUrl: '.',
  timeoutMs: 30 * 60_000,
  middleware: [
    {
      onRequest: ({ request }) => withWorkspace(request),
      onResponse: ({ response }) => noteRefusal(response),
    },
  ],
});

export function searchPerson(body: RequestBody<'post', '/api/v1/people/search'>) {
  return patientApi.post('/api/v1/people/search', { body });
}

export function erasePerson(body: RequestBody<'post', '/api/v1/people/erase'>) {
  return mutateWithoutWaiting(patientApi.post('/api/v1/people/erase', { body }), keys.submissions);
}

/** The client's downloads are links, whose address would name the person. */
export async function exportPerson(body: RequestBody<'post', '/api/v1/people/export'>): Promise<Blob> {
  const init = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const unreachable = (cause: unknown) => Promise.reject(ApiError.unreachable(cause));
  const response = await fetch(withWorkspace(new Request('api/v1/people/export', init))).catch(unreachable);
  noteRefusal(response);
  if (response.ok) return response.blob().catch(unreachable);
  throw ApiError.from(response, (await response.json().catch(() => undefined)) as object | undefined);
}
