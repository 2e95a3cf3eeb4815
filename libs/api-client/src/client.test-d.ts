// Never run. The type check fails if the client lets one of these mistakes pass.
import type { ApiClient } from './client';

export async function mistakes(api: ApiClient, id: string) {
  const path = { id };
  const query = { limit: 10, page: 2 };
  const body = { name: 'Leads', colour: 'red' };

  // @ts-expect-error No such path.
  await api.get('/api/v1/surveys');
  // @ts-expect-error The path does not have this method.
  await api.put('/api/v1/forms/{id}', { path });
  // @ts-expect-error The path's parameter is missing.
  await api.get('/api/v1/forms/{id}');
  // @ts-expect-error The body is missing.
  await api.patch('/api/v1/forms/{id}', { path });
  // @ts-expect-error An unknown parameter stands beside a known one.
  await api.get('/api/v1/forms', { query });
  // @ts-expect-error The same, for a file.
  api.file('/api/v1/forms/{id}/submissions.csv', { path, query: { ...query, spam: true } });
  // @ts-expect-error An unknown member stands beside a known one.
  await api.patch('/api/v1/forms/{id}', { path, body });
  // @ts-expect-error The reply has no such member.
  return (await api.get('/api/v1/forms/{id}', { path })).colour;
}
