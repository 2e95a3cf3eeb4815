import { Injectable } from '@nestjs/common';
import { Refusal, type StartSingleSignOnRequest } from '@waybill/contracts';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import type { AccountHolder, Client } from '../client';
import { SignInsService } from '../sign-ins.service';
import { hashToken } from '../tokens';
import { ATTEMPT_LIFETIME, Attempts, newAttempt } from './attempts';
import { LinksService, type Admitted } from './links.service';
import { OpenIdProvider } from './openid-provider';

export interface StartedAttempt {
  url: string;
  state: string;
  /** For the browser to keep until the provider sends it back. */
  sealed: string;
}

export type FinishedAttempt = { next: string } & (
  | ({ outcome: 'admitted' | 'linked' } & Admitted)
  | { outcome: 'password_needed'; email: string; sealed: string }
);

/** The steps from the button to an account. Signing it in is left to the one way in, which asks for any code. */
@Injectable()
export class SingleSignOnService {
  private readonly perAddress: RateLimit;

  constructor(
    private readonly provider: OpenIdProvider,
    private readonly attempts: Attempts,
    private readonly links: LinksService,
    private readonly signIns: SignInsService,
    limits: RateLimits,
  ) {
    // Apart from that of passwords, so that an office's retries during an outage do not lock those too.
    this.perAddress = limits.create({
      name: 'single-sign-on',
      uses: 120,
      perSeconds: 60,
      message: 'Too many sign-ins from your network.',
    });
  }

  async start(
    { next, email }: StartSingleSignOnRequest,
    client: Client,
    linkFor?: string,
  ): Promise<StartedAttempt> {
    await this.perAddress.take(hashToken(client.address));
    const attempt = newAttempt(next, linkFor);
    const url = await this.provider.signInPage(attempt, email);
    return { url, state: attempt.state, sealed: this.attempts.seal(attempt) };
  }

  async finish(
    answer: URLSearchParams,
    sealed: string | undefined,
    { token, client }: Omit<AccountHolder, 'userId'>,
  ): Promise<FinishedAttempt> {
    const { next, linkFor, ...checks } = this.attempts.atProvider(sealed);
    if (linkFor && (await this.signIns.userOf(token))?.id !== linkFor)
      throw new Refusal(403, 'You are no longer signed in to the account that you began to link.');
    await this.perAddress.take(hashToken(client.address));
    const vouched = await this.provider.whoSignedIn(answer, checks);
    if (linkFor) {
      const linked = await this.links.linkSignedIn(vouched, { userId: linkFor, token, client });
      return { outcome: 'linked', next, ...linked };
    }

    const found = await this.links.admit(vouched, client);
    if ('account' in found) return { outcome: 'admitted', next, ...found };
    const email = found.unproven;
    const waiting = { vouched: { ...vouched, email }, next, expiresAt: Date.now() + ATTEMPT_LIFETIME };
    return { outcome: 'password_needed', next, email, sealed: this.attempts.seal(waiting) };
  }

  async confirm(password: string, sealed: string | undefined, client: Client): Promise<FinishedAttempt> {
    const { vouched, next } = this.attempts.atPassword(sealed);
    const checked = await this.signIns.checkPassword({ email: vouched.email, password }, client);
    return { outcome: 'admitted', next, ...(await this.links.linkWithPassword(vouched, checked, client)) };
  }
}
