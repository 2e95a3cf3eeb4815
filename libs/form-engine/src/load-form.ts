import { explain, formUrl, request } from './api';
import type { FormAddress, FormOptions, LoadedForm } from './controller-types';
import type { Reply } from './reply';

/** Without a language, the server goes by the browser's. */
export function fetchForm(url: string, language?: string | null): Promise<Reply<LoadedForm>> {
  return request(language ? `${url}?language=${encodeURIComponent(language)}` : url, 'steps', {
    cache: 'no-cache',
  });
}

/** The published form, for `initial`. It also runs on a server. Its error has the reply's `status`, 0 for none. */
export async function loadForm(address: FormAddress & Pick<FormOptions, 'language'>): Promise<LoadedForm> {
  const url = formUrl(address);
  const reply = await fetchForm(url, address.language);
  if (reply.ok) return reply.body;
  throw Object.assign(new Error(explain(url, reply)), { status: reply.status });
}
