import type { ProblemDetails, SubmitRequest, SubmitResult } from '@waybill/contracts';
import type { Answers, Attribution, UploadedFile } from '@waybill/domain';
import type { FormAddress } from './controller-types';
import { parts } from './parts';
import { failureOf, NO_REPLY, type Failure, type Reply } from './reply';

const TIMEOUT = 30_000;
const BODY_BYTES_LIMIT = 1024 * 1024;
/** Browsers refuse to keep more than 64 KiB of requests alive past the page. */
const KEEPALIVE_BYTES_LIMIT = 30_000;

export interface Submission extends Omit<SubmitRequest, 'answers' | 'identity' | 'attribution'> {
  answers: Answers;
  attribution?: Attribution;
  /** Absent for an anonymous one, and empty until an identity function has given its token. */
  identity?: string;
}

export type Transport = (submission: Submission) => Promise<Reply<SubmitResult>>;

/** What the server counts. Nothing in it tells one visitor from another. */
interface Count {
  event: 'view' | 'start' | 'step';
  /** The step's place in that version, from 0. */
  step?: number;
  formVersion: number;
  language?: string;
  campaign?: string;
}

/** Where a response goes. */
export interface FormApi {
  submit: Transport;
  /** `progressed` is told the share that is sent, from 0 to 1. */
  upload(
    field: string,
    version: number,
    file: File,
    signal: AbortSignal,
    progressed: (share: number) => void,
    language?: string,
    identity?: string,
  ): Promise<Reply<UploadedFile>>;
  /** Nothing depends on the reply, since an upload that no response claims expires. */
  remove(fileId: string): unknown;
  count?(count: Count): unknown;
}

/** Waybill's address with a scheme and no last slash. A bare host name would be taken for a folder of this site. */
export function serverUrl(server: string): string {
  return server
    .trim()
    .replace(/^(?!https?:|[./])/i, 'https://')
    .replace(/\/+$/, '');
}

/** What the addresses of a form's public routes begin with. */
export function formUrl({ server, form }: FormAddress): string {
  if (!server || !form) throw new Error('Waybill: `server` or `form` is missing.');
  return `${serverUrl(server)}/public/v1/forms/${encodeURIComponent(form.trim())}`;
}

/** Why a request failed, for the site's developer. */
export function explain(url: string, { status, detail }: Failure): string {
  return `Waybill: ${url}: ${detail ?? `${status || 'No'} reply from a Waybill server. Check \`server\`.`}`;
}

export function formApi(url: string): FormApi {
  return {
    async submit(submission) {
      const body = JSON.stringify(submission);
      const { size } = new Blob([body]);
      // A server that refuses mid-upload looks like a network fault, which would be retried in vain.
      if (size > BODY_BYTES_LIMIT) return { ok: false, status: 413 };
      const reply = await request<SubmitResult>(`${url}/submissions`, 'submissionId', {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body,
        keepalive: size < KEEPALIVE_BYTES_LIMIT,
      });
      // Only the site's developer can mend these, and the console is where they look.
      if (!reply.ok && [401, 403].includes(reply.status)) console.warn(explain(url, reply));
      return reply;
    },
    upload: async (field, version, ...transfer) =>
      parts.uploads?.uploadRequest(
        `${url}/files?field=${encodeURIComponent(field)}&formVersion=${version}`,
        ...transfer,
      ) ?? NO_REPLY,
    remove: (id) => request<UploadedFile>(`${url}/files/${id}`, 'id', { method: 'DELETE' }),
    // As plain text, which needs no preflight. A count that is lost is not sent again.
    count: (count) =>
      request<Count>(`${url}/visits`, 'event', {
        method: 'POST',
        body: JSON.stringify(count),
        keepalive: true,
      }),
  };
}

/** `proof` is a member that a real success has, and a captive portal's 200 has not. */
export async function request<Body>(url: string, proof: keyof Body, init: RequestInit): Promise<Reply<Body>> {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT);
  try {
    const response = await fetch(url, { ...init, credentials: 'omit', signal: abort.signal });
    const body = (await response.json().catch(() => ({}))) as Body & Partial<ProblemDetails>;
    if (response.ok) return body[proof] ? { ok: true, body } : NO_REPLY;
    return failureOf(response.status, body, response.headers.get('retry-after'));
  } catch {
    return NO_REPLY;
  } finally {
    clearTimeout(timer);
  }
}
