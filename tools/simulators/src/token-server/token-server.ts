import { Account, randomId } from '../base/account';
import type { Reply, Request } from '../base/http';
import { bearerOf, Service } from '../base/service';

const TOKEN_PATH = '/oauth/token';

/** A client that may use the client credentials grant. With `tokenSeconds` at `Infinity`, no expiry is told. */
export class TokenClient extends Account {
  /** It has the characters that RFC 6749 wants encoded in a Basic header. */
  secret = `${randomId()}+/:%`;
  /** Where the server looks for the ID and secret. */
  ways: ('basic' | 'body')[] = ['basic', 'body'];
  scopes = ['leads:write'];
  /** Named with each token, as Salesforce does. */
  instanceUrl?: string;
  /** The calls that the API accepted. */
  readonly received: Request[] = [];

  constructor(readonly id: string) {
    super(id, 'token-', []);
  }

  get tokenRequests(): Request[] {
    return this.requestsTo(TOKEN_PATH);
  }
}

function loginOf({ headers, body }: Request) {
  const basic = /^Basic (.+)$/.exec(headers.authorization ?? '')?.[1];
  if (!basic) return { way: 'body' as const, id: body.client_id, secret: body.client_secret };
  const [id, secret] = Buffer.from(basic, 'base64')
    .toString()
    .split(':')
    .map((part) => new URLSearchParams(`part=${part}`).get('part'));
  return { way: 'basic' as const, id, secret };
}

function refusal(error: string, description: string, status = 400): Reply {
  return { status, body: { error, error_description: description } };
}

/** The client credentials grant of RFC 6749, section 4.4. Every other path is an API that takes its tokens. */
export class TokenServerSimulator extends Service<TokenClient> {
  get tokenUrl(): string {
    return this.url + TOKEN_PATH;
  }

  addClient(id = `client-${randomId(3)}`): TokenClient {
    return this.addAccount(id);
  }

  rateLimited(seconds: number): Reply {
    return { status: 429, headers: { 'retry-after': String(seconds) } };
  }

  protected newAccount(id: string): TokenClient {
    return new TokenClient(id);
  }

  protected accountOf(request: Request): TokenClient | undefined {
    return this.accounts.find(({ id, tokens }) =>
      request.path === TOKEN_PATH ? id === loginOf(request).id : tokens.has(bearerOf(request) ?? ''),
    );
  }

  protected route(request: Request): Reply {
    const client = this.accountOf(request);
    return request.path === TOKEN_PATH ? this.issue(request, client) : this.serve(request, client);
  }

  private issue(request: Request, client?: TokenClient): Reply {
    const { way, secret } = loginOf(request);
    if (request.method !== 'POST' || request.body.grant_type !== 'client_credentials')
      return refusal('unsupported_grant_type', 'Only client_credentials is granted.');
    if (!client?.ways.includes(way) || secret !== client.secret)
      return refusal('invalid_client', 'Client authentication failed.', way === 'basic' ? 401 : 400);
    const scopes = typeof request.body.scope === 'string' ? request.body.scope.split(' ') : client.scopes;
    const unknown = scopes.find((scope) => !client.scopes.includes(scope));
    if (unknown) return refusal('invalid_scope', `There is no scope ${unknown}.`);
    return {
      body: {
        access_token: client.addToken(client.addGrant(scopes)),
        token_type: 'Bearer',
        expires_in: Number.isFinite(client.tokenSeconds) ? client.tokenSeconds : undefined,
        instance_url: client.instanceUrl,
      },
    };
  }

  private serve(request: Request, client?: TokenClient): Reply {
    const issued = client?.tokens.get(bearerOf(request) ?? '');
    if (!client || !issued || issued.grant.revoked || issued.expiresAt <= Date.now())
      return { status: 401, headers: { 'www-authenticate': 'Bearer error="invalid_token"' } };
    client.received.push(request);
    return { status: 201, body: { id: client.received.length } };
  }
}
