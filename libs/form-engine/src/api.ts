import type { ProblemDetails, SubmitRequest, SubmitResult } from '@waybill/contracts';
import type { Answers, UploadedFile } from '@waybill/domain';
import type { FormAddress, LoadedForm } from './controller-types';
import { failureOf, NO_REPLY, type Failure, type Reply } from './reply';
import { uploadRequest, type Transfer } from './uploads/upload-request';

const TIMEOUT = 30_000;
const BODY_BYTES_LIMIT = 1024 * 1024;
/** Browsers refuse to keep more than 64 KiB of requests alive past the page. */
const KEEPALIVE_BYTES_LIMIT = 30_000;

export interface Submission extends Omit<SubmitRequest, 'answers' | 'identity'> {
  answers: Answers;
  /** Absent for an anonymous one, and empty until an identity function has given its token. */
  identity?: string;
}

/** Waybill's address with a scheme and no last slash. A bare host name would be taken for a folder of this site. */
export function serverUrl(server: string): string {
  return server
    .trim()
    .replace(/^(?!https?:|[./])/i, 'https://')
    .replace(/\/+$/, '');
}

/** The public routes of one form. */
export class FormApi {
  readonly #url: string;

  constructor({ server, form }: FormAddress) {
    if (!server || !form) throw new Error('Waybill needs `server`, its address, and `form`, a slug or id.');
    this.#url = `${serverUrl(server)}/public/v1/forms/${encodeURIComponent(form)}`;
  }

  load(): Promise<Reply<LoadedForm>> {
    return this.request('', 'steps', { cache: 'no-cache' });
  }

  /** Why the form did not load, for the site's developer. */
  explain({ status, detail }: Failure): string {
    const cause = detail ?? `${status || 'No'} reply from Waybill. Check \`server\`.`;
    return `Waybill: cannot load ${this.#url}: ${cause}`;
  }

  async submit(submission: Submission): Promise<Reply<SubmitResult>> {
    const body = JSON.stringify(submission);
    const { size } = new Blob([body]);
    // A server that refuses mid-upload looks like a network fault, which would be retried in vain.
    if (size > BODY_BYTES_LIMIT) return { ok: false, status: 413 };
    return this.request('/submissions', 'submissionId', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
      keepalive: size < KEEPALIVE_BYTES_LIMIT,
    });
  }

  upload(field: string, version: number, file: File, transfer: Transfer): Promise<Reply<UploadedFile>> {
    const url = `${this.#url}/files?field=${encodeURIComponent(field)}&formVersion=${version}`;
    return uploadRequest(url, file, transfer);
  }

  /** Nothing depends on the reply, since an upload that no response claims expires. */
  erase(fileId: string): void {
    void this.request<{ id: string }>(`/files/${fileId}`, 'id', { method: 'DELETE' });
  }

  /** `proof` is a member that a real success has, and a captive portal's 200 has not. */
  async request<Body>(path: string, proof: keyof Body, init: RequestInit): Promise<Reply<Body>> {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT);
    try {
      const response = await fetch(this.#url + path, { ...init, credentials: 'omit', signal: abort.signal });
      const body = (await response.json().catch(() => ({}))) as Body & Partial<ProblemDetails>;
      if (response.ok) return body[proof] ? { ok: true, body } : NO_REPLY;
      // Only the site's developer can mend these, and the console is where they look.
      if (path && [401, 403].includes(response.status)) console.warn(`Waybill: ${body.detail}`);
      return failureOf(response.status, body, response.headers.get('retry-after'));
    } catch {
      return NO_REPLY;
    } finally {
      clearTimeout(timer);
    }
  }
}
