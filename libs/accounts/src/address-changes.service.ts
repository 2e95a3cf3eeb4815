import { Injectable } from '@nestjs/common';
import { Refusal, type ChangeAddressRequest } from '@waybill/contracts';
import { AddressChangeEntity, Database } from '@waybill/database';
import { HOUR } from '@waybill/domain';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';
import { Settings } from '@waybill/settings';
import { lockAccountAs, recordOwn } from './account-lock';
import type { AccountHolder } from './client';
import { Proofs } from './proof';
import { replaceAddress } from './replace-address';
import { hashToken, linkTo, newToken } from './tokens';

const LIFETIME = HOUR;

@Injectable()
export class AddressChangesService {
  private readonly perAccount: RateLimit;

  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly proofs: Proofs,
    limits: RateLimits,
  ) {
    this.perAccount = limits.create({
      name: 'address-change',
      uses: 5,
      perSeconds: 60 * 60,
      message: 'You can ask for five changes of address an hour.',
    });
  }

  async pendingFor(userId: string): Promise<string | null> {
    const open = { userId, expiresAt: { $gt: Date.now() } };
    return (await this.database.em.findOne(AddressChangeEntity, open))?.email ?? null;
  }

  /**
   * Hands `send` a link that takes the place of any earlier one. It never looks whether another account has the
   * address: only someone who reads that mailbox may learn it.
   */
  async ask(
    holder: AccountHolder,
    request: ChangeAddressRequest,
    send: (link: string) => Promise<boolean>,
  ): Promise<void> {
    const { id: userId, email: present } = await this.proofs.require(holder, request);
    const { email } = request;
    if (email === present) throw Refusal.invalidField('email', 'This is your address already.');
    await this.perAccount.take(userId);
    const token = newToken();
    const tokenHash = hashToken(token);
    await this.database.transaction(async (tx) => {
      await lockAccountAs(tx, holder);
      await tx.em.nativeDelete(AddressChangeEntity, { userId });
      await tx.em.insert(AddressChangeEntity, { tokenHash, userId, email, expiresAt: Date.now() + LIFETIME });
    });
    if (await send(linkTo(this.settings, '/confirm-address', token))) return;
    await this.database.em.nativeDelete(AddressChangeEntity, { tokenHash });
    throw new Refusal(
      503,
      `The mail server did not take the mail to ${email}. Check the address, or try later.`,
    );
  }

  async withdraw(userId: string): Promise<void> {
    await this.database.em.nativeDelete(AddressChangeEntity, { userId });
  }

  /**
   * It takes the account's own sign-in too. Otherwise a mistyped address would hand the account to a stranger, and a
   * careless click would lend someone's address to another's account.
   */
  confirm(holder: AccountHolder, token: string): Promise<{ from: string; to: string }> {
    return this.database.transaction(async (tx) => {
      const account = await lockAccountAs(tx, holder);
      const change = await tx.em.findOne(AddressChangeEntity, {
        tokenHash: hashToken(token),
        expiresAt: { $gt: Date.now() },
      });
      if (!change) throw new Refusal(410, 'This link has expired or has been used. Ask for a new one.');
      if (change.userId !== account.id)
        throw new Refusal(403, 'This link is for another account. Sign in to that one, and open it again.');
      const email = { from: account.email, to: change.email };
      if (!(await replaceAddress(tx, account.id, email.to, Date.now())))
        throw new Refusal(409, `${email.to} already has an account of its own, so yours keeps its address.`);
      await recordOwn(tx, account, holder.client, 'account.address_changed', { email });
      return email;
    });
  }
}
