import type { Account, Grant } from './account';
import { Rejection, type Reply, type Request } from './http';
import { OAuthServer, type Issued, type TokenRefusal } from './oauth-server';
import { bearerOf, Service } from './service';

export type AccessRefusal = 'missing' | 'unknown' | 'expired' | 'revoked';

export interface Profile {
  title: string;
  /** As in `WAYBILL_{setting}_BASE_URL`. */
  setting: string;
  authorizePath: string;
  /** What the consent page needs besides the client and the redirect. */
  authorizeNeeds: string[];
  tokenPath: string;
}

/** A provider on loopback. This part is OAuth and tokens; a subclass adds the API and its error shapes. */
export abstract class Simulator<A extends Account = Account> extends Service<A> {
  readonly oauth = new OAuthServer(this.accounts);

  abstract readonly profile: Profile;
  protected abstract granted(issued: Issued<A>): Reply;
  protected abstract refuseToken(reason: TokenRefusal): Reply;
  protected abstract refuseAccess(reason: AccessRefusal): Reply;
  /** Every request but those for the consent page and the token endpoint. */
  protected abstract serve(request: Request): Reply;

  /** The settings that point Waybill here. */
  get env(): Record<string, string> {
    const prefix = `WAYBILL_${this.profile.setting}`;
    const { id, secret } = this.oauth.client;
    return {
      [`${prefix}_BASE_URL`]: this.url,
      [`${prefix}_CLIENT_ID`]: id,
      [`${prefix}_CLIENT_SECRET`]: secret,
    };
  }

  /** Presses "Allow" on the consent page, or "Cancel" without an account. Gives the redirect's query. */
  async approve(consentUrl: string, account?: A): Promise<Record<string, string>> {
    const body = new URLSearchParams(account && { account: account.name });
    const reply = await fetch(consentUrl, { method: 'POST', body, redirect: 'manual' });
    const location = reply.headers.get('location');
    if (!location) throw new Error(await reply.text());
    return Object.fromEntries(new URL(location).searchParams);
  }

  protected accountOf(request: Request): A | undefined {
    const token = bearerOf(request) ?? '';
    return this.accounts.find(({ tokens }) => tokens.has(token)) ?? this.oauth.accountOf(request);
  }

  protected authenticate(request: Request): { account: A; grant: Grant } {
    const token = bearerOf(request);
    const account = this.accountOf(request);
    const issued = account?.tokens.get(token ?? '');
    if (!account || !issued) throw new Rejection(this.refuseAccess(token ? 'unknown' : 'missing'));
    if (issued.grant.revoked) throw new Rejection(this.refuseAccess('revoked'));
    if (issued.expiresAt <= Date.now()) throw new Rejection(this.refuseAccess('expired'));
    return { account, grant: issued.grant };
  }

  protected token(request: Request): Reply {
    const result = this.oauth.token(request);
    return typeof result === 'string' ? this.refuseToken(result) : this.granted(result);
  }

  protected route(request: Request): Reply {
    const { title, authorizePath, authorizeNeeds, tokenPath } = this.profile;
    if (request.path === authorizePath) return this.oauth.consent(title, authorizeNeeds, request);
    return request.path === tokenPath ? this.token(request) : this.serve(request);
  }
}
