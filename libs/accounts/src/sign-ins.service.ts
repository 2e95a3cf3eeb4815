import { Injectable } from '@nestjs/common';
import type { Details } from '@waybill/audit';
import { Refusal, type SignedIn, type SignInMethod, type SignInRequest } from '@waybill/contracts';
import {
  Database,
  PendingSignInEntity,
  SecondFactorEntity,
  SignInEntity,
  sql,
  UserEntity,
  Vault,
  type Queries,
} from '@waybill/database';
import { DAY, MINUTE } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { lockAccount, recordOwn, type Account } from './account-lock';
import { Afterwards } from './afterwards';
import { browserOf, type AccountHolder, type Client } from './client';
import { passwordMatches, type Credential } from './passwords';
import { removeExpired } from './remove-expired';
import { SecondFactorRules } from './second-factor/second-factor-rule';
import { spendCode } from './second-factor/spend-code';
import { SignInThrottle } from './sign-in-throttle';
import { hashToken, newToken } from './tokens';
import { WorkspacesService } from './workspaces.service';

export const SIGN_IN_LIFETIME = 30 * DAY;
export const PENDING_LIFETIME = 10 * MINUTE;

/** How far behind "last seen" may be, so that a request seldom has to write. */
const SEEN_WITHIN = 5 * MINUTE;

/** The values for a signed-in browser's two cookies. */
export interface BegunSignIn {
  userId: string;
  token: string;
  deviceMark: string;
}

const wrongPassword = () => new Refusal(401, 'The email address or password is wrong.');
const tooLate = () => new Refusal(410, 'This sign-in has expired. Start again.');

@Injectable()
export class SignInsService {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly vault: Vault,
    private readonly throttle: SignInThrottle,
    private readonly workspaces: WorkspacesService,
    private readonly rules: SecondFactorRules,
    private readonly afterwards: Afterwards,
  ) {}

  async checkPassword({ email, password }: SignInRequest, client: Client): Promise<Credential> {
    const user = await this.database.em.findOne(UserEntity, { email });
    const check = () => passwordMatches(password, user?.passwordHash);
    if ((await this.throttle.attempt(email, user, client, check)) && user) return user;
    // After the reply, whose timing must not tell that the account exists.
    if (user)
      this.afterwards.run('record a failed sign-in', () =>
        this.database.transaction((tx) =>
          recordOwn(tx, user, client, 'account.sign_in_failed', { wrong: 'password' }),
        ),
      );
    throw wrongPassword();
  }

  /** The one way in. An account with a second factor gets only a pending token, for `complete`. */
  async begin(
    user: Credential,
    method: SignInMethod,
    client: Client,
  ): Promise<BegunSignIn | { pendingToken: string }> {
    await removeExpired(this.database);
    return this.database.transaction(async (tx) => {
      const account = await lockAccount(tx, user.id);
      // A sign-in that was under way during a reset must not outlive the old password.
      if (account.passwordHash !== user.passwordHash) throw wrongPassword();
      if (!(await tx.em.count(SecondFactorEntity, { userId: user.id })))
        return this.admit(tx, account, method, client);
      const pendingToken = newToken();
      await tx.em.insert(PendingSignInEntity, {
        tokenHash: hashToken(pendingToken),
        userId: user.id,
        method,
        expiresAt: Date.now() + PENDING_LIFETIME,
      });
      return { pendingToken };
    });
  }

  async complete(pendingToken: string, code: string, client: Client): Promise<BegunSignIn> {
    const open = { tokenHash: hashToken(pendingToken), expiresAt: { $gt: Date.now() } };
    const pending = await this.database.em.findOne(PendingSignInEntity, open);
    if (!pending) throw tooLate();
    const outcome = await this.database.transaction(async (tx) => {
      const account = await lockAccount(tx, pending.userId);
      const factor = await tx.em.findOne(SecondFactorEntity, { userId: account.id });
      if (!factor || !(await tx.em.count(PendingSignInEntity, open))) throw tooLate();
      const verdict = await spendCode(tx, this.vault, factor, code);
      if ('refusal' in verdict) {
        if (verdict.counted)
          await recordOwn(tx, account, client, 'account.sign_in_failed', { wrong: 'code' });
        return verdict.refusal;
      }
      await tx.em.nativeDelete(PendingSignInEntity, open);
      return this.admit(tx, account, pending.method, client, { secondFactor: verdict.passedWith });
    });
    if (outcome instanceof Refusal) throw outcome;
    return outcome;
  }

  end({ userId, token, client }: AccountHolder): Promise<void> {
    return this.database.transaction(async (tx) => {
      const account = await lockAccount(tx, userId);
      if (await tx.em.nativeDelete(SignInEntity, { tokenHash: hashToken(token) }))
        await recordOwn(tx, account, client, 'account.signed_out');
    });
  }

  /** In SQL, because every request from a browser begins with it. */
  async userOf(token: string, client?: Client): Promise<SignedIn['user'] | undefined> {
    const tokenHash = hashToken(token);
    const [found] = await this.database.query<SignedIn['user'] & { lastSeenAt: number | null }>(sql`
      select id, email, name, last_seen_at as "lastSeenAt" from sign_ins join users on users.id = user_id
      where token_hash = ${tokenHash} and expires_at > ${Date.now()}`);
    if (!found) return undefined;
    const { lastSeenAt, ...user } = found;
    if (client && (lastSeenAt ?? 0) < Date.now() - SEEN_WITHIN) this.noteUse(tokenHash, client);
    return user;
  }

  async describe(userId: string): Promise<SignedIn> {
    const { id, email, name } = await this.database.em.findOneOrFail(UserEntity, { id: userId });
    return {
      user: { id, email, name },
      workspaces: await this.workspaces.of(userId),
      secondFactorNeededIn: (await this.rules.over(userId)).filter(({ unmet }) => unmet).map(({ id }) => id),
      publicUrl: this.settings.publicUrl,
    };
  }

  private async admit(
    tx: Queries,
    account: Account,
    method: SignInMethod,
    client: Client,
    details?: Details,
  ): Promise<BegunSignIn> {
    const token = newToken();
    const browser = browserOf(client);
    const now = Date.now();
    await tx.em.insert(SignInEntity, {
      tokenHash: hashToken(token),
      userId: account.id,
      method,
      browser,
      address: client.exactAddress,
      lastSeenAt: now,
      expiresAt: now + SIGN_IN_LIFETIME,
    });
    await recordOwn(tx, account, client, 'account.signed_in', { method, browser, ...details });
    return { userId: account.id, token, deviceMark: this.throttle.markDevice(account) };
  }

  private noteUse(tokenHash: string, client: Client): void {
    const now = Date.now();
    this.afterwards.run('note the use of a sign-in', () =>
      this.database.query(sql`
        update sign_ins set last_seen_at = ${now}, address = ${client.exactAddress}, browser = ${browserOf(client)}
        where token_hash = ${tokenHash} and coalesce(last_seen_at, 0) < ${now - SEEN_WITHIN}`),
    );
  }
}
