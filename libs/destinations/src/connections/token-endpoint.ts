import { Injectable } from '@nestjs/common';
import { SECOND } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { z } from 'zod';
import { ClientTokens } from '../oauth2/client-tokens';
import { clientOf } from '../oauth2/oauth2-provider';
import type { Credential } from './account';
import {
  CallFailed,
  failureByStatus,
  outage,
  unreadable,
  unusableCredential,
  type Failure,
} from './failures';
import type { AnyProvider, OAuthClient, Provider } from './provider';
import { ProviderHttp } from './provider-http';
import type { ProviderReply, ProviderRequest } from './provider-messages';
import { tokenTimes } from './token-times';

const DEAD_GRANT = /^(invalid_(grant|code|refresh_token)|token_(revoked|expired)|account_inactive)$/;
const BAD_CLIENT = /^(invalid_client(_id)?|bad_client_secret|(unauthorized|deleted|disabled)_client)$/;

const grantedSchema = z.object({
  access_token: z.string().min(1),
  refresh_token: z.string().nullish(),
  expires_in: z.number().positive().nullish(),
  scope: z.string().nullish(),
  scopes: z.array(z.string()).nullish(),
});
const refusedSchema = z.object({ error: z.string().optional(), code: z.string().optional() }).catch({});

/** The operator's to mend: reconnecting would not cure it, so the connection is not marked. */
function clientFailure({ name }: Provider, summary: string): Failure {
  const prefix = `WAYBILL_${name.toUpperCase()}`;
  const advice = `Have whoever runs Waybill check ${prefix}_CLIENT_ID and ${prefix}_CLIENT_SECRET.`;
  return { type: 'retry', problem: { code: 'oauth_client', summary, advice } };
}

function whyRefused(provider: Provider, reply: ProviderReply): Failure {
  const { title } = provider;
  const { error, code } = refusedSchema.parse(reply.json);
  const reason = [error, code].find((each) => each && /^\w{1,50}$/.test(each)) ?? '';
  const dead = [error, code].find((each) => each && DEAD_GRANT.test(each));
  if (dead)
    return unusableCredential(provider, dead, `${title} has revoked or expired the access (${dead}).`);
  if (reply.status === 401 || BAD_CLIENT.test(reason))
    return clientFailure(provider, `${title} does not accept this Waybill's OAuth app.`);
  if (reason && reply.status !== 429) return outage(provider, reason, `${title} gave no token (${reason}).`);
  return failureByStatus(provider, reply) ?? unreadable(provider);
}

/** Gets access tokens. These calls are never aborted, as a lost reply can cost a single-use refresh token. */
@Injectable()
export class TokenEndpoint {
  constructor(
    private readonly http: ProviderHttp,
    private readonly settings: Settings,
    private readonly clients: ClientTokens,
  ) {}

  client(provider: Provider): OAuthClient {
    const { client } = this.settings.providers[provider.name];
    if (client) return client;
    throw new CallFailed(clientFailure(provider, `This Waybill has no OAuth app for ${provider.title}.`));
  }

  exchange(provider: Provider, fields: Record<string, string>): Promise<Credential> {
    const grant = { grant_type: 'authorization_code', ...fields };
    const request = provider.oauth.tokenRequest(grant, this.client(provider));
    return this.ask(provider, request, { method: 'oauth', token: '' });
  }

  renew(provider: AnyProvider, old: Credential): Promise<Credential> {
    if (provider.name === 'oauth2') return this.clients.get(clientOf(old));
    const { renewal = '' } = old;
    const request =
      old.method === 'service_account' && provider.serviceAccountRequest
        ? provider.serviceAccountRequest(renewal)
        : provider.oauth.tokenRequest(
            { grant_type: 'refresh_token', refresh_token: renewal },
            this.client(provider),
          );
    return this.ask(provider, request, old);
  }

  private async ask(provider: Provider, request: ProviderRequest, old: Credential): Promise<Credential> {
    const askedAt = Date.now();
    const exchange = await this.http.send(provider, request);
    const { data: granted } = grantedSchema.safeParse(exchange.reply?.json);
    if (!granted) {
      const failure = exchange.reply
        ? (provider.classifyTokenRefusal?.(exchange.reply, old.method) ??
          whyRefused(provider, exchange.reply))
        : exchange.failure;
      throw new CallFailed({ ...failure, mayHaveLanded: false });
    }
    const lifetime = granted.expires_in ? granted.expires_in * SECOND : undefined;
    return {
      method: old.method,
      token: granted.access_token,
      renewal: granted.refresh_token || old.renewal,
      ...tokenTimes(askedAt, lifetime),
      scopes: granted.scopes ?? granted.scope?.split(/[ ,]+/) ?? old.scopes,
    };
  }
}
