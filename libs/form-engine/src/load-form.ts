import { explain, fetchForm, formUrl } from './api';
import type { FormAddress, LoadedForm } from './controller-types';

/** The published form, for `initial`. It also runs on a server. Its error has the reply's `status`, 0 for none. */
export async function loadForm(address: FormAddress): Promise<LoadedForm> {
  const url = formUrl(address);
  const reply = await fetchForm(url);
  if (reply.ok) return reply.body;
  throw Object.assign(new Error(explain(url, reply)), { status: reply.status });
}
