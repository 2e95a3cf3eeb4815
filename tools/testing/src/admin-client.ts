import { randomUUID } from 'node:crypto';

export interface Reply<Body = unknown> {
  status: number;
  headers: Headers;
  body: Body;
}

interface Created {
  id: string;
  secret?: string;
}

const LEAD_FORM = {
  name: 'Demo request',
  published: true,
  steps: [
    { partialSubmit: true, fields: [{ key: 'email', type: 'email', label: 'Work email', required: true }] },
    { fields: [{ key: 'message', type: 'textarea', label: 'Message' }] },
  ],
};

async function send<Body>(
  url: string,
  method: string,
  headers: Record<string, string>,
  body?: unknown,
): Promise<Reply<Body>> {
  const json =
    body === undefined
      ? undefined
      : { body: JSON.stringify(body), headers: { 'content-type': 'application/json', ...headers } };
  const response = await fetch(url, { method, headers, ...json });
  const isJson = response.headers.get('content-type')?.includes('json');
  return {
    status: response.status,
    headers: response.headers,
    body: (isJson ? await response.json() : await response.text()) as Body,
  };
}

function succeeded<Body>({ status, body }: Reply<Body>): Body {
  if (status >= 300) throw new Error(`Expected success, got ${status}: ${JSON.stringify(body)}`);
  return body;
}

/** Talks to a running product as a script would. `request` gives any reply; the rest throw unless it succeeds. */
export class AdminClient {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  static async signIn(url: string, credentials: { email: string; password: string }): Promise<AdminClient> {
    const reply = await new AdminClient(url).request('POST', '/session', credentials);
    succeeded(reply);
    return new AdminClient(url, {
      origin: url,
      cookie: reply.headers.get('set-cookie')?.split(';')[0] ?? '',
    });
  }

  /** `path` is under /api/v1. */
  request<Body = unknown>(method: string, path: string, body?: unknown): Promise<Reply<Body>> {
    return send(`${this.url}/api/v1${path}`, method, this.headers, body);
  }

  async get<Body = unknown>(path: string): Promise<Body> {
    return succeeded(await this.request<Body>('GET', path));
  }

  async post<Body = unknown>(path: string, body?: unknown): Promise<Body> {
    return succeeded(await this.request<Body>('POST', path, body));
  }

  async patch<Body = unknown>(path: string, body: unknown): Promise<Body> {
    return succeeded(await this.request<Body>('PATCH', path, body));
  }

  async put<Body = unknown>(path: string, body: unknown): Promise<Body> {
    return succeeded(await this.request<Body>('PUT', path, body));
  }

  async delete(path: string): Promise<void> {
    succeeded(await this.request('DELETE', path));
  }

  /** By default a published form with `email`, the partial submit point, then `message`. Returns its id. */
  async createForm(overrides: object = {}): Promise<string> {
    return (await this.post<Created>('/forms', { ...LEAD_FORM, ...overrides })).id;
  }

  addWebhook(
    formId: string,
    url: string,
    { config, ...settings }: { config?: object } & Record<string, unknown> = {},
  ): Promise<Created> {
    return this.post(`/forms/${formId}/destinations`, {
      kind: 'webhook',
      config: { url, ...config },
      ...settings,
    });
  }

  activity<Body = unknown>(formId: string): Promise<Body> {
    return this.get(`/forms/${formId}/activity`);
  }

  /** As a respondent: no cookie. By default a complete submission of a new session. */
  trySubmit(formId: string, request: object = {}): Promise<Reply<{ submissionId: string }>> {
    const body = {
      sessionId: randomUUID(),
      phase: 'complete',
      answers: { email: 'ada@example.com' },
      ...request,
    };
    return send(`${this.url}/public/v1/forms/${formId}/submissions`, 'POST', {}, body);
  }

  /** Returns the submission's id. */
  async submit(formId: string, request: object = {}): Promise<string> {
    return succeeded(await this.trySubmit(formId, request)).submissionId;
  }
}
