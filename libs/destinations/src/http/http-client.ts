import * as http from 'node:http';
import * as https from 'node:https';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { ReceivedResponse } from '@waybill/contracts';
import type { Problem } from '@waybill/domain';
import { Clock } from '@waybill/runtime';
import { Settings } from '@waybill/settings';
import { AddressGuard } from './address-guard';
import { hostOf } from './addresses';
import { networkProblem, timeoutProblem } from './network-problems';
import { OutboundProxy, type TunnelOptions } from './outbound-proxy';
import { readReply, type ReplyResult } from './read-reply';
import { Upload, type BodyPart } from './upload';

export const KEPT_BODY_BYTES = 16 * 1024;
/** As much as browsers take. */
const MOST_HEADER_BYTES = 256 * 1024;

export interface HttpRequest {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  url: URL;
  headers: Record<string, string>;
  /** Parts are sent without being copied, so many requests can share a large one. */
  body?: string | BodyPart[];
  /** For the whole exchange, from the name look-up to the body's last byte. Our own stalls and queues do not count. */
  timeoutMs: number;
  signal?: AbortSignal;
  /** Reading stops past this, and the response is marked as truncated. By default, what a transcript keeps. */
  mostBodyBytes?: number;
  /** The status is all that the caller needs, so a reply that breaks off after it is still a response. */
  statusDecides?: boolean;
  /** The host comes from our source or the operator's settings, never from a user, so it may be a private one. */
  hasTrustedHost?: boolean;
}

export type HttpResult = { timedOut: boolean } & (
  | { response: ReceivedResponse }
  | { response: null; problem: Problem }
);

/** Those for users' addresses and those for trusted hosts share no connection. */
type Agents = Record<'guarded' | 'unguarded', Record<string, http.Agent>>;

function agentsByScheme(guard?: AddressGuard, proxy?: OutboundProxy): Record<string, http.Agent> {
  const options = {
    lookup: guard?.lookup,
    keepAlive: true,
    noDelay: true,
    // Ends only idle connections, and before the 5 s after which many servers do.
    timeout: 4000,
    // Node's 250 ms gives up on an address that is merely far away.
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: 1500,
  };
  const routed = (agent: http.Agent) => proxy?.route(agent, guard) ?? agent;
  return { 'http:': routed(new http.Agent(options)), 'https:': routed(new https.Agent(options)) };
}

function createAgents(guard: AddressGuard, proxy?: OutboundProxy): Agents {
  return { guarded: agentsByScheme(guard, proxy), unguarded: agentsByScheme(undefined, proxy) };
}

/** As a list, which Node writes out without first building an object of them. */
function headerList({ url, headers, body, method }: HttpRequest, parts: BodyPart[]): string[] {
  const list = ['host', url.host];
  for (const [name, value] of Object.entries(headers)) list.push(name, value);
  if (body !== undefined || ['POST', 'PUT', 'PATCH'].includes(method))
    list.push('content-length', String(parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0)));
  return list;
}

/**
 * The one way out. It follows no redirect, bounds time and memory, and reports failures in plain words. It uses
 * Node's own client because undici, and so `fetch`, drops the connection at a `100 Continue`.
 */
@Injectable()
export class HttpClient implements OnApplicationShutdown {
  private readonly proxy?: OutboundProxy;
  private readonly direct: Agents;
  private readonly tunnelled: Agents;

  constructor(
    private readonly guard: AddressGuard,
    private readonly clock: Clock,
    { outboundProxy }: Settings,
  ) {
    this.proxy = outboundProxy && new OutboundProxy(outboundProxy);
    this.direct = createAgents(guard);
    this.tunnelled = createAgents(guard, this.proxy);
  }

  async send(request: HttpRequest): Promise<HttpResult> {
    const { url, timeoutMs, signal } = request;
    let outgoing: http.ClientRequest | undefined;
    let upload: Upload | undefined;
    let timedOut = false;
    let cutOurBody = false;
    const tunnel = this.proxy?.carries(hostOf(url)) ? new AbortController() : undefined;
    const giveUp = () => {
      timedOut = true;
      cutOurBody = !outgoing?.writableFinished;
      outgoing?.destroy(new Error('Given up.'));
      tunnel?.abort();
    };
    const cancelTimeout = this.clock.afterRunningFor(timeoutMs, giveUp, () => upload?.awaitsTurn);
    signal?.addEventListener('abort', giveUp);
    let reading: ReplyResult;
    try {
      signal?.throwIfAborted();
      const parts = typeof request.body === 'string' ? [request.body] : (request.body ?? []);
      outgoing = this.open(request, headerList(request, parts), tunnel?.signal);
      const reply = readReply(outgoing, request.mostBodyBytes ?? KEPT_BODY_BYTES);
      upload = new Upload(outgoing, parts);
      reading = await reply;
      // The receiver has refused without reading all that we send, and may never read the rest.
      if (!outgoing.writableFinished) outgoing.destroy();
    } catch (error) {
      reading = { response: null, error: error as Error };
    } finally {
      cancelTimeout();
      signal?.removeEventListener('abort', giveUp);
    }

    const { response, error } = reading;
    // A receiver that acknowledged early has not got what we then stopped sending.
    if (response && !cutOurBody && (!error || request.statusDecides)) return { response, timedOut };
    const problem = timedOut ? timeoutProblem(url, timeoutMs) : networkProblem(url, error);
    return { response: null, problem, timedOut };
  }

  onApplicationShutdown(): void {
    for (const { guarded, unguarded } of [this.direct, this.tunnelled])
      for (const agent of [...Object.values(guarded), ...Object.values(unguarded)]) agent.destroy();
  }

  private open(
    { method, url, hasTrustedHost }: HttpRequest,
    headers: string[],
    cancelTunnel?: AbortSignal,
  ): http.ClientRequest {
    if (!hasTrustedHost) this.guard.checkLiteral(url);
    const agents = cancelTunnel ? this.tunnelled : this.direct;
    const options: Partial<TunnelOptions> = {
      method,
      hostname: hostOf(url),
      port: url.port,
      path: url.pathname + url.search,
      headers,
      agent: agents[hasTrustedHost ? 'unguarded' : 'guarded'][url.protocol],
      maxHeaderSize: MOST_HEADER_BYTES,
      cancelTunnel,
    };
    return (url.protocol === 'https:' ? https : http).request(options);
  }
}
