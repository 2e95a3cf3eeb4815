import { Injectable } from '@nestjs/common';
import { Refusal, type ClientCredentials } from '@waybill/contracts';
import { errorText, SECOND } from '@waybill/domain';
import { z } from 'zod';
import type { Credential } from '../connections/account';
import { basicAuthorization } from '../connections/basic-authorization';
import { CallFailed, type Failure } from '../connections/failures';
import { CALL_TIMEOUT_MS } from '../connections/provider-http';
import { tokenTimes } from '../connections/token-times';
import { textMask } from '../echoes/text-mask';
import { AddressGuard } from '../http/address-guard';
import { hostOf } from '../http/addresses';
import { HttpClient } from '../http/http-client';
import { networkProblem } from '../http/network-problems';
import { jsonIn } from '../http/reply-body';
import { tokenServerDown, whyNoToken } from './token-refusals';

const LARGEST_REPLY_BYTES = 256 * 1024;

const grantedSchema = z.object({
  // It goes into a header.
  access_token: z.string().regex(/^[\x21-\x7e]+$/),
  // Some servers write it as a string. Without it, the token is used until the API refuses it.
  expires_in: z.coerce.number().positive().optional().catch(undefined),
  instance_url: z
    .url({ protocol: /^https?$/ })
    .optional()
    .catch(undefined),
});

function tokenRequest({ clientId, clientSecret, scope, audience, sendAs }: ClientCredentials) {
  const inBody = sendAs === 'body';
  // RFC 6749, section 2.3.1, has both parts encoded before they are joined.
  const login = basicAuthorization({
    id: encodeURIComponent(clientId),
    secret: encodeURIComponent(clientSecret),
  });
  const form = new URLSearchParams({
    grant_type: 'client_credentials',
    ...(scope && { scope }),
    ...(audience && { audience }),
    ...(inBody && { client_id: clientId, client_secret: clientSecret }),
  });
  const headers = {
    'user-agent': 'Waybill',
    accept: 'application/json',
    'content-type': 'application/x-www-form-urlencoded',
    ...(!inBody && login),
  };
  return { headers, body: String(form), secrets: [clientSecret, login.authorization.replace('Basic ', '')] };
}

/** Names the field that is most likely at fault. */
function refusalOf({ type, problem, detail }: Failure): Refusal {
  const fields: Record<string, string> = { invalid_scope: 'scope', invalid_client_id: 'clientId' };
  const field = type === 'reauthorize' ? (fields[problem.code] ?? 'clientSecret') : 'tokenUrl';
  const advice = problem.code === 'token_private_address' ? problem.advice : undefined;
  const message = [errorText(problem, detail ?? null), advice].filter(Boolean).join(' ');
  return Refusal.invalidField(`client.${field}`, message);
}

/** Gets tokens by the client credentials grant, from addresses that are guarded like any other that a user gives. */
@Injectable()
export class ClientTokens {
  constructor(
    private readonly http: HttpClient,
    private readonly guard: AddressGuard,
  ) {}

  /** The first token of a client that someone has just entered, or a refusal that names the field to mend. */
  async prove(client: ClientCredentials): Promise<Credential> {
    const failures: Failure[] = [];
    for (const sendAs of client.sendAs ? [client.sendAs] : (['basic', 'body'] as const)) {
      try {
        return await this.vetted(await this.get({ ...client, sendAs }));
      } catch (error) {
        if (!(error instanceof CallFailed)) throw error;
        failures.push(error.failure);
        if (!error.reply || error.failure.type === 'rate_limited') break;
      }
    }
    // A server that looks for the credentials elsewhere says only that it misses them.
    const telling = failures.find(
      ({ problem }) => !/^invalid_(client|request)$|^http_401$/.test(problem.code),
    );
    throw refusalOf(telling ?? (failures[0] as Failure));
  }

  /** Throws `CallFailed`, whose failure is `reauthorize` only if the server has refused the client. */
  async get(client: ClientCredentials): Promise<Credential> {
    const url = new URL(client.tokenUrl);
    const { secrets, ...request } = tokenRequest(client);
    const askedAt = Date.now();
    const result = await this.http.send({
      method: 'POST',
      url,
      ...request,
      timeoutMs: CALL_TIMEOUT_MS,
      mostBodyBytes: LARGEST_REPLY_BYTES,
    });
    if (!result.response) {
      const { code, summary, advice } = result.problem;
      const down = tokenServerDown(code, `The token server gave no token. ${summary}`);
      throw new CallFailed(
        code === 'private_address' ? { ...down, problem: { ...down.problem, advice } } : down,
      );
    }

    const reply = { ...result.response, json: jsonIn(result.response.body) };
    const granted = reply.status < 300 && grantedSchema.safeParse(reply.json).data;
    if (!granted) throw new CallFailed(whyNoToken(url.host, reply, textMask(secrets)), reply);
    return {
      method: 'client_credentials',
      token: granted.access_token,
      renewal: JSON.stringify(client),
      instanceUrl: granted.instance_url && new URL(granted.instance_url).origin,
      ...tokenTimes(askedAt, granted.expires_in && granted.expires_in * SECOND),
    };
  }

  /** Every request is guarded as it is sent. This only tells at once of an instance that none could reach. */
  private async vetted(credential: Credential): Promise<Credential> {
    if (!credential.instanceUrl) return credential;
    const url = new URL(credential.instanceUrl);
    const problem = await this.guard.permittedAddresses(hostOf(url)).then(
      () => undefined,
      (error: unknown) => networkProblem(url, error),
    );
    // A name that is not found here may be one that only the outbound proxy knows.
    if (problem?.code !== 'private_address') return credential;
    const message = `The token server named ${url.origin} as its API. ${problem.summary} ${problem.advice}`;
    throw Refusal.invalidField('client.tokenUrl', message);
  }
}
