import { createApiClient, type ApiClient } from '@waybill/api-client';
import { required } from './required';

export interface ClientOptions {
  /** Waybill's public address. */
  server: string | undefined;
  /** An API token, whose scopes decide what the client may do. */
  token: string | undefined;
  /** How long a request may take. The default is a minute. */
  timeoutMs?: number | undefined;
}

/** The management API, typed by its OpenAPI document. */
export function createClient({ server, token, timeoutMs = 60_000 }: ClientOptions): ApiClient {
  const baseUrl = required(server, 'createClient', 'server').replace(/(?:\/api\/v1)?\/*$/, '');
  if (!/^https?:\/\//i.test(baseUrl))
    throw new TypeError(
      `createClient needs a server that begins with https:// or http://, not "${baseUrl}".`,
    );
  const authorization = `Bearer ${required(token, 'createClient', 'token')}`;
  return createApiClient({
    baseUrl,
    timeoutMs,
    middleware: [{ onRequest: ({ request }) => request.headers.set('authorization', authorization) }],
  });
}
