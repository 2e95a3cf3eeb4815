import { Injectable } from '@nestjs/common';
import type { SentRequest } from '@waybill/contracts';
import { SECOND } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { HttpClient } from '../http/http-client';
import { neverConnected } from '../http/network-problems';
import { jsonIn } from '../http/reply-body';
import { outage, type Failure } from './failures';
import type { Provider } from './provider';
import type { ProviderReply, ProviderRequest } from './provider-messages';

export const CALL_TIMEOUT_MS = 10 * SECOND;
/** A large account's list of properties runs to megabytes. */
const LARGEST_REPLY_BYTES = 16 * 1024 * 1024;

export type Exchange = { sent: SentRequest } & ({ reply: ProviderReply } | { reply: null; failure: Failure });

function encode({ json, form }: ProviderRequest): { type: string; text: string } | undefined {
  if (form) return { type: 'application/x-www-form-urlencoded', text: String(new URLSearchParams(form)) };
  if (json !== undefined) return { type: 'application/json; charset=utf-8', text: JSON.stringify(json) };
  return undefined;
}

/** HTTP to a provider, or to the `BASE_URL` that the operator has put in its place. */
@Injectable()
export class ProviderHttp {
  constructor(
    private readonly http: HttpClient,
    private readonly settings: Settings,
  ) {}

  address(provider: Provider, { url, query = {} }: ProviderRequest): URL {
    const { origin, pathname, search } = new URL(url);
    const address = new URL(
      `${this.settings.providers[provider.name].baseUrl ?? origin}${pathname}${search}`,
    );
    for (const [name, value] of Object.entries(query)) if (value) address.searchParams.set(name, value);
    return address;
  }

  async send(provider: Provider, request: ProviderRequest, signal?: AbortSignal): Promise<Exchange> {
    const url = this.address(provider, request);
    const body = encode(request);
    const method = request.method ?? (body ? 'POST' : 'GET');
    const headers = {
      'user-agent': 'Waybill',
      ...(body && { 'content-type': body.type }),
      ...request.headers,
    };
    const result = await this.http.send({
      method,
      url,
      headers,
      body: body?.text,
      timeoutMs: CALL_TIMEOUT_MS,
      mostBodyBytes: LARGEST_REPLY_BYTES,
      hasTrustedHost: true,
      signal,
    });
    const sent = { method, url: url.href, headers, body: body?.text ?? '' };
    if (result.response) return { sent, reply: { ...result.response, json: jsonIn(result.response.body) } };
    const { problem, timedOut } = result;
    const failure = {
      ...outage(provider, problem.code, problem.summary),
      mayHaveLanded: !neverConnected(problem),
    };
    return { sent, reply: null, failure: { ...failure, timedOut } };
  }
}
