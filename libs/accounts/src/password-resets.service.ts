import { Injectable } from '@nestjs/common';
import { Refusal, type CompleteResetRequest } from '@waybill/contracts';
import { Database, lockRows, PasswordResetEntity, sql } from '@waybill/database';
import { HOUR } from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import { recordOwn } from './account-lock';
import type { Client } from './client';
import type { Credential } from './passwords';
import { replacePassword } from './replace-password';
import { hashToken, linkTo, newToken } from './tokens';

const LIFETIME = HOUR;

/** A newer link leaves the older ones working, so a stranger who uses these up takes nothing from the owner. */
const MOST_OPEN_LINKS = 3;

const linkGone = () => new Refusal(410, 'This link has expired or has been used. Ask for a new one.');

@Injectable()
export class PasswordResetsService {
  private readonly perAddress: RateLimit;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    limits: RateLimits,
  ) {
    this.perAddress = limits.create({
      name: 'password-reset',
      uses: 10,
      perSeconds: 60,
      message: 'Too many password resets from your network.',
    });
  }

  /** Depends on nothing about the account, so its refusal may be shown. */
  admit({ address }: Client): Promise<void> {
    return this.perAddress.take(hashToken(address));
  }

  /** Hands a new link to `send`, unless there is no such account or it has enough links already. */
  async sendLink(email: string, send: (link: string) => Promise<boolean>): Promise<void> {
    const token = newToken();
    const tokenHash = hashToken(token);
    const issued = await this.database.transaction(async (tx) => {
      const [user] = await tx.query<{ id: string }>(
        sql`select id from users where email = ${email} ${lockRows('users')}`,
      );
      if (!user) return false;
      await tx.em.nativeDelete(PasswordResetEntity, { user: user.id, expiresAt: { $lte: Date.now() } });
      if ((await tx.em.count(PasswordResetEntity, { user: user.id })) >= MOST_OPEN_LINKS) return false;
      await tx.em.insert(PasswordResetEntity, {
        tokenHash,
        user: user.id,
        expiresAt: Date.now() + LIFETIME,
      });
      return true;
    });
    if (issued && !(await send(linkTo(this.settings, '/reset-password', token))))
      await this.database.em.nativeDelete(PasswordResetEntity, { tokenHash });
  }

  async userOf(token: string): Promise<Credential & { email: string }> {
    const reset = await this.database.em.findOne(
      PasswordResetEntity,
      { tokenHash: hashToken(token), expiresAt: { $gt: Date.now() } },
      { populate: ['user'] },
    );
    if (!reset) throw linkGone();
    return reset.user;
  }

  async complete({ token, password }: CompleteResetRequest, client: Client): Promise<Credential> {
    return replacePassword(this.database, await this.userOf(token), password, async (tx, account) => {
      // A change of address may have ended the link meanwhile.
      if (!(await tx.em.count(PasswordResetEntity, { tokenHash: hashToken(token) }))) throw linkGone();
      await tx.query(sql`update users set email_proven_at = ${Date.now()} where id = ${account.id}`);
      await recordOwn(tx, account, client, 'account.password_reset');
    });
  }
}
