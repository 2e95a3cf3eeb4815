import { Injectable } from '@nestjs/common';
import {
  Refusal,
  type AccountSecurity,
  type Proof,
  type RecoveryCodes,
  type SecondFactorKey,
} from '@waybill/contracts';
import {
  Database,
  RecoveryCodeEntity,
  SecondFactorEntity,
  SecondFactorSetupEntity,
  toTimestamp,
  Vault,
  type Queries,
} from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { lockAccountAs, recordOwn } from '../account-lock';
import type { AccountHolder } from '../client';
import { Proofs } from '../proof';
import { endSignIns } from '../replace-password';
import { hashToken } from '../tokens';
import { hashRecoveryCode, newRecoveryCode, readCode, RECOVERY_CODES } from './codes';
import { removeFactor } from './remove-factor';
import { keyUri, newSecret, stepOf, unsealSecret } from './totp';

/** Long enough to install an app first. */
const SETUP_LIFETIME = 30 * MINUTE;

const noFactor = () => new Refusal(409, 'This account has no second factor.');

async function issueRecoveryCodes({ em }: Queries, userId: string): Promise<string[]> {
  const codes = Array.from({ length: RECOVERY_CODES }, newRecoveryCode);
  await em.nativeDelete(RecoveryCodeEntity, { userId });
  await em.insertMany(
    RecoveryCodeEntity,
    codes.map((code) => ({ userId, codeHash: hashRecoveryCode(userId, code) })),
  );
  return codes;
}

/** A user's own authenticator app and recovery codes. */
@Injectable()
export class SecondFactorService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly settings: Settings,
    private readonly proofs: Proofs,
  ) {}

  async describe(userId: string): Promise<AccountSecurity['secondFactor']> {
    const { em } = this.database;
    const factor = await em.findOne(SecondFactorEntity, { userId });
    if (!factor) return null;
    return {
      since: toTimestamp(factor.createdAt),
      recoveryCodesLeft: await em.count(RecoveryCodeEntity, { userId }),
      keyLost: unsealSecret(this.vault, factor.sealedSecret) === null,
    };
  }

  /** Asked again, it gives the same key, which a second tab or an app may already hold. Nothing changes yet. */
  async beginSetup(holder: AccountHolder, proof: Proof): Promise<SecondFactorKey> {
    const { id: userId, email } = await this.proofs.require(holder, proof);
    const fresh = await newSecret();
    const key = await this.database.transaction(async (tx) => {
      await lockAccountAs(tx, holder);
      const secret = (await this.secretBeingSetUp(tx, holder)) ?? fresh;
      const tokenHash = hashToken(holder.token);
      await tx.em.nativeDelete(SecondFactorSetupEntity, { tokenHash });
      await tx.em.insert(SecondFactorSetupEntity, {
        tokenHash,
        userId,
        sealedSecret: this.vault.seal(secret),
        expiresAt: Date.now() + SETUP_LIFETIME,
      });
      return secret;
    });
    // The host tells one Waybill from another in the app. To apps, a colon would end the issuer's name.
    const host = new URL(this.settings.publicUrl).hostname.replaceAll(':', '.');
    return { key, uri: await keyUri(key, `${email} (${host})`) };
  }

  /** Takes the place of any earlier app and recovery codes, and ends the other sign-ins. */
  confirm(
    holder: AccountHolder,
    typed: string,
  ): Promise<RecoveryCodes & { email: string; replaced: boolean }> {
    const { userId, client } = holder;
    const tokenHash = hashToken(holder.token);
    return this.database.transaction(async (tx) => {
      const account = await lockAccountAs(tx, holder);
      const secret = await this.secretBeingSetUp(tx, holder);
      if (!secret) throw new Refusal(410, 'This set-up has expired or is already complete. Start again.');
      const code = readCode(typed);
      if (code?.kind !== 'app') throw Refusal.invalidField('code', 'Enter the 6 digits that your app shows.');
      const lastStep = await stepOf(secret, code.text);
      if (lastStep === null)
        throw Refusal.invalidField(
          'code',
          "This code is wrong. Enter the newest one, and check your phone's clock.",
        );

      const replaced = await removeFactor(tx, userId);
      await tx.em.insert(SecondFactorEntity, {
        userId,
        sealedSecret: this.vault.seal(secret),
        lastStep,
        wrongCodes: 0,
        heldUntil: 0,
        createdAt: Date.now(),
      });
      await tx.em.nativeDelete(SecondFactorSetupEntity, { tokenHash });
      const signInsEnded = await endSignIns(tx, userId, tokenHash);
      await recordOwn(tx, account, client, 'account.second_factor_added', { replaced, signInsEnded });
      return { recoveryCodes: await issueRecoveryCodes(tx, userId), email: account.email, replaced };
    });
  }

  async replaceRecoveryCodes(holder: AccountHolder, proof: Proof): Promise<RecoveryCodes> {
    const { id: userId } = await this.proofs.require(holder, proof);
    return this.database.transaction(async (tx) => {
      const account = await lockAccountAs(tx, holder);
      if (!(await tx.em.count(SecondFactorEntity, { userId }))) throw noFactor();
      await recordOwn(tx, account, holder.client, 'account.recovery_codes_replaced');
      return { recoveryCodes: await issueRecoveryCodes(tx, userId) };
    });
  }

  /** It asks for no code: every sign-in of the account has given one, and the phone may since be lost. */
  async remove(holder: AccountHolder, proof: Proof): Promise<{ email: string }> {
    await this.proofs.require(holder, proof);
    return this.database.transaction(async (tx) => {
      const account = await lockAccountAs(tx, holder);
      if (!(await removeFactor(tx, account.id))) throw noFactor();
      await recordOwn(tx, account, holder.client, 'account.second_factor_removed');
      return { email: account.email };
    });
  }

  private async secretBeingSetUp({ em }: Queries, { token }: AccountHolder): Promise<string | null> {
    const setup = await em.findOne(
      SecondFactorSetupEntity,
      { tokenHash: hashToken(token), expiresAt: { $gt: Date.now() } },
      { disableIdentityMap: true },
    );
    return setup && unsealSecret(this.vault, setup.sealedSecret);
  }
}
