import type { z } from 'zod';
import { textMask } from '../echoes/text-mask';
import type { Account, Credential } from './account';
import { CallLog } from './call-log';
import type { Credentials, StoredCredential } from './credentials';
import { CallFailed, CUT_OFF, failureByStatus, unreadable } from './failures';
import type { Provider } from './provider';
import type { Call, ProviderClient } from './provider-client';
import type { ProviderHttp } from './provider-http';
import type { ProviderReply, ProviderRequest } from './provider-messages';

interface ClientOptions {
  provider: Provider;
  http: ProviderHttp;
  stored: StoredCredential;
  /** Absent while a new credential is being checked, when there is nothing stored to renew or mark. */
  credentials?: Credentials;
  signal?: AbortSignal;
}

function isRejection(error: unknown): error is CallFailed {
  return error instanceof CallFailed && error.failure.type === 'reauthorize';
}

function authorised(call: Call, { method, token }: Credential): ProviderRequest {
  if (method === 'webhook') return { ...call, url: call.url + token };
  return { ...call, headers: { ...call.headers, authorization: `Bearer ${token}` } };
}

/** Adds the credential to each call, keeps it fresh, and records the call. */
export class AuthorisedClient implements ProviderClient {
  private readonly log = new CallLog();
  private stored: StoredCredential;

  constructor(private readonly options: ClientOptions) {
    this.stored = options.stored;
  }

  get account(): Required<Account> {
    return this.stored.account;
  }

  get credential(): Credential {
    return this.stored.credential;
  }

  get recorded(): ProviderClient['recorded'] {
    return this.log.summary;
  }

  async call(call: Call): Promise<ProviderReply> {
    const { credentials, provider } = this.options;
    if (!credentials) return this.send(call);
    this.stored = await credentials.fresh(provider, this.stored);
    for (let repeated = false; ; repeated = true) {
      if (this.stored.problem) throw new CallFailed({ type: 'reauthorize', problem: this.stored.problem });
      try {
        return await this.send(call);
      } catch (error) {
        if (!isRejection(error)) throw error;
        const rejected = this.stored;
        if (!repeated) this.stored = await credentials.after(provider, rejected);
        if (this.stored.generation === rejected.generation && !this.stored.problem)
          throw new CallFailed(await credentials.markBroken(rejected, error.failure), error.reply);
      }
    }
  }

  async read<Schema extends z.ZodType>(schema: Schema, call: Call): Promise<z.output<Schema>> {
    const reply = await this.call(call);
    const result = schema.safeParse(reply.json);
    if (!result.success) throw new CallFailed(unreadable(this.options.provider), reply);
    return result.data;
  }

  private async send(call: Call): Promise<ProviderReply> {
    const { provider, http, signal } = this.options;
    const { credential } = this.stored;
    if (signal?.aborted) throw new CallFailed(CUT_OFF);
    const exchange = await http.send(provider, authorised(call, credential), signal);
    this.log.add(exchange, credential.token, call.withheld);
    if (!exchange.reply) throw new CallFailed(exchange.failure);

    const { reply } = exchange;
    if (call.accept?.(reply)) return reply;
    const failure = provider.classify(reply, this) ?? failureByStatus(provider, reply);
    if (!failure) return reply;
    // The provider's words may quote what it was sent.
    const said = call.withheld === true ? undefined : failure.detail;
    const detail = said && textMask([credential.token])(said);
    throw new CallFailed({ ...failure, detail }, reply);
  }
}
