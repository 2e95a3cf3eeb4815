import { createHash } from 'node:crypto';
import { randomId, type Account, type Grant } from './account';
import { consentPage, page } from './consent-page';
import type { Reply, Request } from './http';

const CODE_LIFETIME_MS = 600_000;

export type TokenRefusal = 'client' | 'grant_type' | 'code' | 'redirect_uri' | 'refresh_token';

export interface Issued<A extends Account> {
  account: A;
  grant: Grant;
  /** The standard members of a token reply, for the provider to put in its own shape. */
  tokens: { access_token: string; refresh_token?: string; expires_in?: number };
  /** The consent page's query; absent on a refresh. */
  asked?: Record<string, string>;
}

export function clientOf({ headers, body }: Request): unknown[] {
  const basic = /^Basic (.+)$/.exec(headers.authorization ?? '')?.[1];
  return basic ? Buffer.from(basic, 'base64').toString().split(':') : [body.client_id, body.client_secret];
}

const scopesIn = ({ scope }: Record<string, string>) => scope?.split(/[ ,]/) ?? [];

/** The authorization-code flow as all four providers have it: single-use codes, PKCE if asked for, rotation. */
export class OAuthServer<A extends Account> {
  readonly client = { id: `client-${randomId(4)}`, secret: randomId() };
  private readonly codes = new Map<
    unknown,
    { account: A; asked: Record<string, string>; expiresAt: number }
  >();
  /** Spent ones too. */
  private readonly refreshTokens = new Map<unknown, { account: A; grant: Grant }>();

  constructor(private readonly accounts: A[]) {}

  accountOf({ body }: Request): A | undefined {
    return (this.codes.get(body.code) ?? this.refreshTokens.get(body.refresh_token))?.account;
  }

  consent(title: string, required: string[], { method, query, body }: Request): Reply {
    const wrong =
      ['redirect_uri', ...required].find((name) => !query[name]) ??
      (query.client_id === this.client.id ? undefined : 'client_id');
    if (wrong) return page(title, `<p>The request's ${wrong} is missing or wrong.</p>`, 400);
    const names = this.accounts.map(({ name }) => name);
    if (method === 'GET') return consentPage(title, scopesIn(query), names);

    const account = this.accounts.find(({ name }) => name === body.account);
    const code = randomId();
    if (account) this.codes.set(code, { account, asked: query, expiresAt: Date.now() + CODE_LIFETIME_MS });
    const answer = new URLSearchParams(account ? { code } : { error: 'access_denied' });
    if (query.state) answer.set('state', query.state);
    return { status: 302, headers: { location: `${query.redirect_uri}?${String(answer)}` } };
  }

  token(request: Request): Issued<A> | TokenRefusal {
    const [id, secret] = clientOf(request);
    if (id !== this.client.id || secret !== this.client.secret) return 'client';
    const { body } = request;
    if (body.grant_type === 'refresh_token') return this.refresh(body.refresh_token);
    if (body.grant_type !== 'authorization_code') return 'grant_type';

    const approval = this.codes.get(body.code);
    this.codes.delete(body.code);
    if (!approval || approval.expiresAt < Date.now()) return 'code';
    const { account, asked } = approval;
    if (body.redirect_uri !== asked.redirect_uri) return 'redirect_uri';
    const proof = createHash('sha256').update(String(body.code_verifier)).digest('base64url');
    if (asked.code_challenge && asked.code_challenge !== proof) return 'code';
    return { ...this.issue(account, account.addGrant(scopesIn(asked))), asked };
  }

  private refresh(refreshToken: unknown): Issued<A> | TokenRefusal {
    const known = this.refreshTokens.get(refreshToken);
    if (!known || known.grant.revoked || known.grant.refreshToken !== refreshToken) return 'refresh_token';
    return this.issue(known.account, known.grant);
  }

  private issue(account: A, grant: Grant): Issued<A> {
    const access_token = account.addToken(grant);
    if (account.tokenSeconds === Infinity) return { account, grant, tokens: { access_token } };
    if (account.rotates || !grant.refreshToken) grant.refreshToken = `refresh-${randomId()}`;
    this.refreshTokens.set(grant.refreshToken, { account, grant });
    const tokens = { access_token, refresh_token: grant.refreshToken, expires_in: account.tokenSeconds };
    return { account, grant, tokens };
  }
}
