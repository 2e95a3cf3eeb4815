import { Injectable } from '@nestjs/common';
import { Refusal, type ListedSignIn } from '@waybill/contracts';
import { Database, SignInEntity, toTimestamp, type Queries, type SignInRecord } from '@waybill/database';
import { v5 as idFrom } from 'uuid';
import { lockAccountAs, recordOwn } from './account-lock';
import type { AccountHolder } from './client';
import { endSignIns } from './replace-password';
import { SIGN_IN_LIFETIME } from './sign-ins.service';
import { hashToken } from './tokens';

/** Derived, so that sign-ins from earlier releases have one too. It tells nothing of the token. */
const idOf = ({ tokenHash }: SignInRecord) => idFrom(tokenHash, idFrom.URL);

function signInsOf({ em }: Queries, userId: string): Promise<SignInRecord[]> {
  return em.find(
    SignInEntity,
    { userId, expiresAt: { $gt: Date.now() } },
    { orderBy: { expiresAt: 'desc' } },
  );
}

/** The browsers in which a user is signed in. */
@Injectable()
export class OwnSignInsService {
  constructor(private readonly database: Database) {}

  /** This one, and then the newest first. */
  async list({ userId, token }: AccountHolder): Promise<ListedSignIn[]> {
    const currentHash = hashToken(token);
    const listed = (await signInsOf(this.database, userId)).map((signIn) => ({
      id: idOf(signIn),
      current: signIn.tokenHash === currentHash,
      method: signIn.method ?? null,
      browser: signIn.browser ?? null,
      address: signIn.address ?? null,
      beganAt: toTimestamp(signIn.expiresAt - SIGN_IN_LIFETIME),
      lastSeenAt: toTimestamp(signIn.lastSeenAt ?? null),
    }));
    return listed.sort((a, b) => Number(b.current) - Number(a.current));
  }

  end(holder: AccountHolder, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const account = await lockAccountAs(tx, holder);
      const signIn = (await signInsOf(tx, account.id)).find((each) => idOf(each) === id);
      if (!signIn) throw Refusal.notFound('sign-in');
      const { tokenHash, browser, address } = signIn;
      await tx.em.nativeDelete(SignInEntity, { tokenHash });
      await recordOwn(tx, account, holder.client, 'account.sign_in_ended', { browser, address });
    });
  }

  endOthers(holder: AccountHolder): Promise<void> {
    return this.database.transaction(async (tx) => {
      const account = await lockAccountAs(tx, holder);
      const count = await endSignIns(tx, account.id, hashToken(holder.token));
      if (count > 0) await recordOwn(tx, account, holder.client, 'account.sign_in_ended', { count });
    });
  }
}
