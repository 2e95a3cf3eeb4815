import { Injectable } from '@nestjs/common';
import type { AccountSecurity, ChangePasswordRequest } from '@waybill/contracts';
import { Database, SignInEntity, UserEntity, type Queries } from '@waybill/database';
import { Settings } from '@waybill/settings';
import { lockAccount, lockAccountAs, recordOwn, type Account } from './account-lock';
import { AddressChangesService } from './address-changes.service';
import type { AccountHolder } from './client';
import { Proofs } from './proof';
import { replacePassword } from './replace-password';
import { SecondFactorRules } from './second-factor/second-factor-rule';
import { SecondFactorService } from './second-factor/second-factor.service';
import { SignInThrottle } from './sign-in-throttle';
import { SIGN_IN_LIFETIME, type BegunSignIn } from './sign-ins.service';
import { hashToken, newToken } from './tokens';

/** What a signed-in user changes about themselves. */
@Injectable()
export class AccountService {
  constructor(
    private readonly database: Database,
    private readonly throttle: SignInThrottle,
    private readonly proofs: Proofs,
    private readonly factors: SecondFactorService,
    private readonly rules: SecondFactorRules,
    private readonly addresses: AddressChangesService,
    private readonly settings: Settings,
  ) {}

  async security(holder: AccountHolder): Promise<AccountSecurity> {
    const { id, passwordHash } = await this.database.em.findOneOrFail(UserEntity, { id: holder.userId });
    return {
      hasPassword: passwordHash !== '',
      signedInRecently: await this.proofs.isRecent(holder),
      secondFactor: await this.factors.describe(id),
      requiredBy: (await this.rules.over(id)).map(({ name }) => name),
      canChangeAddress: Boolean(this.settings.mail),
      pendingEmail: await this.addresses.pendingFor(id),
    };
  }

  rename({ userId: id, client }: AccountHolder, name: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const { name: from } = await lockAccount(tx, id);
      if (from === name) return;
      await tx.em.nativeUpdate(UserEntity, { id }, { name });
      await recordOwn(tx, { id, name }, client, 'account.renamed', { name: { from, to: name } });
    });
  }

  /** This browser's sign-in goes on under a new token, so it needs no code, and a copy of its cookie ends. */
  async changePassword(holder: AccountHolder, request: ChangePasswordRequest): Promise<BegunSignIn> {
    const user = await this.proofs.require(holder, request);
    const token = newToken();
    const tokenHash = hashToken(token);
    const renew = async (tx: Queries, account: Account) => {
      await lockAccountAs(tx, holder);
      await tx.em.nativeUpdate(
        SignInEntity,
        { tokenHash: hashToken(holder.token) },
        { tokenHash, lastSeenAt: Date.now(), expiresAt: Date.now() + SIGN_IN_LIFETIME },
      );
      await recordOwn(tx, account, holder.client, 'account.password_changed');
    };
    const changed = await replacePassword(this.database, user, request.password, renew, tokenHash);
    return { userId: user.id, token, deviceMark: this.throttle.markDevice(changed) };
  }
}
