import { Injectable } from '@nestjs/common';
import { Refusal, type SingleSignOnLink } from '@waybill/contracts';
import {
  Database,
  lockName,
  newId,
  PendingSignInEntity,
  SingleSignOnLinkEntity,
  sql,
  toTimestamp,
  UserEntity,
  type Queries,
} from '@waybill/database';
import { Settings } from '@waybill/settings';
import { lockAccount, lockAccountAs, recordOwn, type Account } from '../account-lock';
import type { AccountHolder, Client } from '../client';
import type { Credential } from '../passwords';
import type { Vouched } from './claims';
import { joinWorkspaces } from './join-workspaces';
import { rememberMember } from './known-members';
import { requireSingleSignOn } from './openid-provider';
import { staleSignIn } from './provider-refusals';

export interface Admitted {
  account: Account;
  /** The workspaces that were joined just now. */
  joined: string[];
}

function addressOf({ email }: Vouched): string {
  if (email) return email;
  throw new Refusal(
    403,
    'The provider did not confirm that your email address is verified. Verify it there, or tell whoever runs Waybill.',
  );
}

/** Ties accounts to who they are at the provider. Only a link's first use goes by the address. */
@Injectable()
export class LinksService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  /** Finds, links or creates the account. One whose address was never proven is left for `linkWithPassword`. */
  admit(vouched: Vouched, client: Client): Promise<Admitted | { unproven: string }> {
    return this.withSubject(vouched, async (tx, linkedId) => {
      if (linkedId) return this.refresh(tx, await lockAccount(tx, linkedId), vouched, client);
      const email = addressOf(vouched);
      const user = await tx.em.findOne(UserEntity, { email });
      if (!user) return this.signUp(tx, vouched, client);

      const account = await lockAccount(tx, user.id);
      await this.requireUnlinked(tx, account, vouched);
      // Whoever holds an invitation's link can open an account in any name, and would keep its password.
      const proven = await tx.query(
        sql`select 1 from users where id = ${account.id} and email_proven_at is not null`,
      );
      return proven.length > 0 ? this.link(tx, account, vouched, client) : { unproven: email };
    });
  }

  linkWithPassword(vouched: Vouched, checked: Credential, client: Client): Promise<Admitted> {
    return this.linkOwn(vouched, client, async (tx) => {
      const account = await lockAccount(tx, checked.id);
      if (account.passwordHash !== checked.passwordHash) throw staleSignIn();
      return account;
    });
  }

  linkSignedIn(vouched: Vouched, holder: AccountHolder): Promise<Admitted> {
    return this.linkOwn(vouched, holder.client, (tx) => lockAccountAs(tx, holder));
  }

  async describe(user: string): Promise<SingleSignOnLink> {
    const issuer = this.settings.singleSignOn?.issuer ?? '';
    const link = await this.database.em.findOne(SingleSignOnLinkEntity, { user, issuer });
    return { linkedAt: link && toTimestamp(link.createdAt), email: link?.email ?? null };
  }

  unlink(holder: AccountHolder): Promise<void> {
    const { issuer } = requireSingleSignOn(this.settings);
    return this.database.transaction(async (tx) => {
      const account = await lockAccountAs(tx, holder);
      if (!account.passwordHash)
        throw new Refusal(409, 'Set a password first, or you would have no way to sign in.');
      await rememberMember(tx, account.id);
      await tx.em.nativeDelete(PendingSignInEntity, { userId: account.id, method: 'single_sign_on' });
      if (await tx.em.nativeDelete(SingleSignOnLinkEntity, { user: account.id, issuer }))
        await recordOwn(tx, account, holder.client, 'account.single_sign_on_unlinked', { issuer });
    });
  }

  /** One person's sign-ins take turns, so that two tabs make one account. */
  private withSubject<Result>(
    { issuer, subject }: Vouched,
    work: (tx: Queries, linkedId?: string) => Promise<Result>,
  ): Promise<Result> {
    return this.database.transaction(async (tx) => {
      await tx.query(lockName(`single sign-on ${issuer} ${subject}`));
      const link = await tx.em.findOne(SingleSignOnLinkEntity, { issuer, subject });
      return work(tx, link?.user.id);
    });
  }

  private linkOwn(vouched: Vouched, client: Client, lock: (tx: Queries) => Promise<Account>) {
    return this.withSubject(vouched, async (tx, linkedId) => {
      const account = await lock(tx);
      if (linkedId === account.id) return this.refresh(tx, account, vouched, client);
      if (linkedId) throw new Refusal(409, 'That account at the provider is linked to another account here.');
      await this.requireUnlinked(tx, account, vouched);
      return this.link(tx, account, vouched, client);
    });
  }

  private async requireUnlinked(tx: Queries, { id, email }: Account, { issuer }: Vouched): Promise<void> {
    if (await tx.em.count(SingleSignOnLinkEntity, { user: id, issuer }))
      throw new Refusal(
        409,
        `${email} is linked to another account at the provider. If both are yours, sign in with a password and unlink it on your Account page.`,
      );
  }

  /** The refusal undoes the transaction, so whoever may join nothing gets no account. */
  private async signUp(tx: Queries, vouched: Vouched, client: Client): Promise<Admitted> {
    const email = addressOf(vouched);
    const account = { id: newId(), email, name: vouched.name ?? email, passwordHash: '' };
    const created = await tx.query(sql`
      insert into users (id, email, name, password_hash, created_at)
      values (${account.id}, ${email}, ${account.name}, '', ${Date.now()})
      on conflict (email) do nothing returning id`);
    if (created.length === 0) throw staleSignIn();
    const admitted = await this.link(tx, account, vouched, client);
    if (admitted.joined.length > 0) return admitted;
    throw new Refusal(
      403,
      `${email} has no account or open invitation. Ask a workspace's owner to invite you.`,
    );
  }

  private async link(tx: Queries, account: Account, vouched: Vouched, client: Client): Promise<Admitted> {
    const { issuer, subject } = vouched;
    const email = addressOf(vouched);
    // Or someone who had opened an account in another's name would keep a way in after its owner reset the password.
    if (email !== account.email)
      throw new Refusal(
        409,
        `The provider knows you as ${email}, but this account is ${account.email}. Change its address first, or sign in there as ${account.email}.`,
      );
    const link = { issuer, subject, email, user: account.id, createdAt: Date.now() };
    await tx.em.insert(SingleSignOnLinkEntity, link);
    const admitted = await this.refresh(tx, account, vouched, client);
    await recordOwn(tx, account, client, 'account.single_sign_on_linked', { issuer });
    return admitted;
  }

  /** What each sign-in of a linked account does. A new address at the provider changes nothing of the account. */
  private async refresh(tx: Queries, account: Account, vouched: Vouched, client: Client): Promise<Admitted> {
    const { issuer, subject, email } = vouched;
    // It may have been unlinked while this waited for the account.
    if (!(await tx.em.nativeUpdate(SingleSignOnLinkEntity, { issuer, subject }, { email })))
      throw staleSignIn();
    if (email !== account.email) return { account, joined: [] };
    await tx.query(sql`update users set email_proven_at = ${Date.now()} where id = ${account.id}`);
    const joined = await joinWorkspaces(tx, account, client);
    await rememberMember(tx, account.id);
    return { account, joined };
  }
}
