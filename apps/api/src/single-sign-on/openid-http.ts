import { Injectable } from '@nestjs/common';
import { OpenIdTransport, ProviderUnreachable } from '@waybill/accounts';
import { HttpClient } from '@waybill/destinations';
import { SECOND } from '@waybill/domain';
import type { CustomFetchOptions } from 'openid-client';

/** A sign-in makes up to four calls, and the admin waits 30 s for its reply. */
const CALL_TIMEOUT_MS = 7 * SECOND;
const LARGEST_REPLY_BYTES = 1024 * 1024;

/** Takes the protocol library's requests through the one HTTP client, and so through the outbound proxy. */
@Injectable()
export class OpenIdHttp implements OpenIdTransport {
  constructor(private readonly http: HttpClient) {}

  async fetch(address: string, { method, headers, body }: CustomFetchOptions): Promise<Response> {
    const url = new URL(address);
    const result = await this.http.send({
      method: method === 'POST' ? 'POST' : 'GET',
      url,
      headers,
      body: body instanceof URLSearchParams ? body.toString() : undefined,
      timeoutMs: CALL_TIMEOUT_MS,
      mostBodyBytes: LARGEST_REPLY_BYTES,
      hasTrustedHost: true,
    });
    if (!result.response) throw new ProviderUnreachable(result.problem.summary);
    const { status, headers: received, body: text } = result.response;
    if (status >= 500 || status === 429) throw new ProviderUnreachable(`${url.host} answered ${status}.`);
    if (status === 404) throw new Error(`There is nothing at ${url.href}. Check WAYBILL_OIDC_ISSUER.`);
    return new Response(text || null, { status, headers: received });
  }
}
