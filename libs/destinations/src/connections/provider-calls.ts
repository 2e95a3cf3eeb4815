import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import { errorText, SECOND } from '@waybill/domain';
import type { SendContext } from '../kind';
import type { Outcome } from '../outcome';
import type { Credential } from './account';
import type { Identified } from './account-switch';
import { AuthorisedClient } from './authorised-client';
import { Credentials } from './credentials';
import { CallFailed, type Failure } from './failures';
import type { Provider } from './provider';
import { ProviderHttp } from './provider-http';
import type { ProviderClient } from './provider-client';
import { TokenEndpoint } from './token-endpoint';

/** A failed call, as told to a person who is waiting for it. */
export function toRefusal(failure: Failure): Refusal {
  const { problem, detail } = failure;
  if (failure.type === 'rate_limited')
    return new Refusal(429, problem.summary, { retryAfterSeconds: Math.ceil(failure.waitMs / SECOND) });
  const advice = failure.type === 'reauthorize' ? 'Reconnect the account.' : problem.advice;
  return new Refusal(409, [errorText(problem, detail ?? null), advice].filter(Boolean).join(' '));
}

/** The three occasions for calling a provider. */
@Injectable()
export class ProviderCalls {
  constructor(
    private readonly http: ProviderHttp,
    private readonly credentials: Credentials,
    private readonly tokens: TokenEndpoint,
  ) {}

  /** A delivery's attempt. A failed call becomes the outcome, and every outcome gets the transcript. */
  async attempt<Other extends object = never>(
    provider: Provider,
    context: Pick<SendContext, 'connectionId' | 'signal'>,
    work: (client: ProviderClient) => Promise<Outcome | NoInfer<Other>>,
  ): Promise<Outcome | NoInfer<Other>> {
    let client: ProviderClient | undefined;
    let outcome: Outcome | Other;
    try {
      client = await this.open(provider, context.connectionId, context.signal);
      outcome = await work(client);
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      outcome = error.failure;
    }
    return { ...client?.recorded, ...outcome };
  }

  /** While someone waits, as for a picker or a check of settings. A failed call becomes a refusal. */
  async ask<Result>(
    provider: Provider,
    connectionId: string | null,
    work: (client: ProviderClient) => Promise<Result>,
  ): Promise<Result> {
    try {
      return await work(await this.open(provider, connectionId));
    } catch (error) {
      throw error instanceof CallFailed ? toRefusal(error.failure) : error;
    }
  }

  /** Tries a credential that is not stored yet. Throws `CallFailed`. */
  async identify(provider: Provider, given: Credential): Promise<Identified> {
    const credential = given.token ? given : await this.tokens.renew(provider, given);
    const account = { id: '', label: '', facts: {} };
    const stored = { connectionId: '', generation: 0, credential, account, problem: null };
    return {
      credential,
      account: await provider.identify(new AuthorisedClient({ provider, http: this.http, stored })),
    };
  }

  private async open(provider: Provider, id: string | null, signal?: AbortSignal): Promise<ProviderClient> {
    const { http, credentials } = this;
    return new AuthorisedClient({
      provider,
      http,
      credentials,
      signal,
      stored: await credentials.read(provider, id),
    });
  }
}
