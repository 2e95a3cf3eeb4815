import type {
  BookingReportRequest,
  BookingReportResult,
  ProblemDetails,
  PublicForm,
  SubmitRequest,
  SubmitResult,
} from '@waybill/contracts';
import type { Answers, FormDefinition } from '@waybill/domain';

const TIMEOUT = 30_000;
const BODY_BYTES_LIMIT = 1024 * 1024;
/** Browsers refuse to keep more than 64 KiB of requests alive past the page. */
const KEEPALIVE_BYTES_LIMIT = 30_000;

export type LoadedForm = FormDefinition & { version: number };

export type Submission = Omit<SubmitRequest, 'answers'> & { answers: Answers };

export interface Failure extends Pick<ProblemDetails, 'errors' | 'form'> {
  ok: false;
  /** 0 when no answer came from Waybill. */
  status: number;
  retryAfterSeconds?: number;
}

export type Reply<Body> = { ok: true; body: Body } | Failure;

/** The public routes of one form. */
export class FormApi {
  constructor(
    private readonly server: string,
    readonly formId: string,
  ) {}

  load(): Promise<Reply<PublicForm>> {
    return this.request('', 'steps', { cache: 'no-cache' });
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

  reportBooking(report: BookingReportRequest): Promise<Reply<BookingReportResult>> {
    // Sent as plain text, which needs no preflight, so that it outlives a page that the scheduler redirects.
    return this.request('/bookings', 'submissionId', {
      method: 'POST',
      body: JSON.stringify(report),
      keepalive: true,
    });
  }

  /** `proof` is a member that a real success has, and a captive portal's 200 has not. */
  private async request<Body>(path: string, proof: keyof Body, init: RequestInit): Promise<Reply<Body>> {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT);
    try {
      const url = `${this.server}/public/v1/forms/${encodeURIComponent(this.formId)}${path}`;
      const response = await fetch(url, { ...init, credentials: 'omit', signal: abort.signal });
      const body = (await response.json().catch(() => ({}))) as Body & Partial<ProblemDetails>;
      if (response.ok) return body[proof] ? { ok: true, body } : { ok: false, status: 0 };
      // Only the site's developer can mend this, and the console is where they look.
      if (response.status === 403) console.warn(`Waybill: ${body.detail}`);
      const retryAfterSeconds = Number(response.headers.get('retry-after')) || undefined;
      return { ok: false, status: response.status, errors: body.errors, form: body.form, retryAfterSeconds };
    } catch {
      return { ok: false, status: 0 };
    } finally {
      clearTimeout(timer);
    }
  }
}
