import { Injectable } from '@nestjs/common';
import { Vault } from '@waybill/database';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import type { Client } from './client';
import type { Credential } from './passwords';
import { hashToken, newToken } from './tokens';

/**
 * Limits guessing without letting a guesser lock the owner out. A browser that has signed in to the account
 * before counts alone (OWASP's "device cookie"). One address runs out long before the account does. And a new
 * password starts every count of the account afresh, whichever process set it.
 */
@Injectable()
export class SignInThrottle {
  private readonly perAddress: RateLimit;
  private readonly perGuesser: RateLimit;
  private readonly perAccount: RateLimit;

  constructor(
    limits: RateLimits,
    private readonly vault: Vault,
  ) {
    this.perAddress = limits.create({
      name: 'sign-in-address',
      uses: 60,
      perSeconds: 60,
      message: 'Too many sign-ins from your network.',
    });
    this.perGuesser = limits.create({
      name: 'sign-in-guesser',
      uses: 10,
      perSeconds: 15 * 60,
      message: 'Too many wrong passwords.',
    });
    this.perAccount = limits.create({
      name: 'sign-in-account',
      uses: 30,
      perSeconds: 15 * 60,
      message:
        'Too many wrong passwords for this account. Use a browser that has signed in before, or reset the password.',
    });
  }

  /** Vouches for a browser until the password changes. */
  markDevice({ id, passwordHash }: Credential, device = newToken()): string {
    return `${device}.${this.vault.sign(`device ${id} ${passwordHash} ${device}`)}`;
  }

  /** Counts before it checks, so that guesses sent together cannot overshoot. An unknown email counts alike. */
  async attempt(
    email: string,
    user: Credential | null,
    client: Client,
    check: () => Promise<boolean>,
  ): Promise<boolean> {
    const counts = this.countsFor(email, user, client);
    if (!this.knows(user, client)) await this.perAddress.take(hashToken(client.address));
    for (const [limit, key] of counts) await limit.take(key);
    if (!(await check())) return false;
    for (const [limit, key] of counts) await limit.forget(key);
    return true;
  }

  private countsFor(email: string, user: Credential | null, client: Client): [RateLimit, string][] {
    const account = `${email} ${user?.passwordHash}`;
    if (this.knows(user, client)) return [[this.perGuesser, hashToken(`${account} ${client.deviceMark}`)]];
    return [
      [this.perGuesser, hashToken(`${account} ${client.address}`)],
      [this.perAccount, hashToken(account)],
    ];
  }

  private knows(user: Credential | null, { deviceMark }: Client): boolean {
    if (!user || !deviceMark) return false;
    return hashToken(deviceMark) === hashToken(this.markDevice(user, deviceMark.split('.')[0]));
  }
}
