import { Injectable } from '@nestjs/common';
import { RECENT_SIGN_IN_MINUTES, Refusal, type Proof } from '@waybill/contracts';
import { Database, SignInEntity, UserEntity } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import type { Account } from './account-lock';
import type { AccountHolder } from './client';
import { passwordMatches } from './passwords';
import { SignInThrottle } from './sign-in-throttle';
import { SIGN_IN_LIFETIME } from './sign-ins.service';
import { hashToken } from './tokens';

/** A browser that was left signed in is not enough to change how its account signs in. */
@Injectable()
export class Proofs {
  constructor(
    private readonly database: Database,
    private readonly throttle: SignInThrottle,
  ) {}

  /** The current password or, for an account that has none, a recent sign-in. */
  async require(holder: AccountHolder, { currentPassword }: Proof): Promise<Account> {
    const user = await this.database.em.findOneOrFail(UserEntity, { id: holder.userId });
    if (!user.passwordHash) {
      if (await this.isRecent(holder)) return user;
      throw new Refusal(
        403,
        `Sign in again first. Without a password, this takes a sign-in from the last ${RECENT_SIGN_IN_MINUTES} minutes.`,
      );
    }
    if (!currentPassword) throw Refusal.invalidField('currentPassword', 'Enter your password.');
    const check = () => passwordMatches(currentPassword, user.passwordHash);
    if (!(await this.throttle.attempt(user.email, user, holder.client, check)))
      throw Refusal.invalidField('currentPassword', 'This is not your current password.');
    return user;
  }

  async isRecent({ token }: AccountHolder): Promise<boolean> {
    const expiresAt = { $gt: Date.now() - RECENT_SIGN_IN_MINUTES * MINUTE + SIGN_IN_LIFETIME };
    return (await this.database.em.count(SignInEntity, { tokenHash: hashToken(token), expiresAt })) > 0;
  }
}
