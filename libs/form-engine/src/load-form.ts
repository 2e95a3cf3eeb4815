import { explain, formUrl, request } from './api';
import type { FormAddress, LoadedForm } from './controller-types';
import type { Reply } from './reply';

export function fetchForm(url: string): Promise<Reply<LoadedForm>> {
  return request(url, 'steps', { cache: 'no-cache' });
}

/** The published form, for `initial`. It also runs on a server. Its error has the reply's `status`, 0 for none. */
export async function loadForm(address: FormAddress): Promise<LoadedForm> {
  const url = formUrl(address);
  const reply = await fetchForm(url);
  if (reply.ok) return reply.body;
  throw Object.assign(new Error(explain(url, reply)), { status: reply.status });
}
