import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { SignInMethod } from '@waybill/contracts';
import { id, instant, text } from './columns';

const expiring = () => ({ tokenHash: text().primary(), userId: id(), expiresAt: instant() });

/** A browser that is signed in. */
export const SignInEntity = defineEntity({
  name: 'SignIn',
  tableName: 'sign_ins',
  properties: {
    ...expiring(),
    method: text<SignInMethod>().nullable(),
    browser: text().nullable(),
    address: text().nullable(),
    lastSeenAt: instant().nullable(),
  },
});
export type SignInRecord = InferEntity<typeof SignInEntity>;

/** A browser that has yet to give a code. Nothing else takes it for signed in. */
export const PendingSignInEntity = defineEntity({
  name: 'PendingSignIn',
  tableName: 'pending_sign_ins',
  properties: { ...expiring(), method: text<SignInMethod>() },
});

export const SecondFactorEntity = defineEntity({
  name: 'SecondFactor',
  tableName: 'second_factors',
  properties: {
    userId: id().primary(),
    sealedSecret: text(),
    lastStep: instant(),
    wrongCodes: p.integer(),
    heldUntil: instant(),
    createdAt: instant(),
  },
});
export type SecondFactorRecord = InferEntity<typeof SecondFactorEntity>;

/** A key that has been shown, and that no code has confirmed yet. */
export const SecondFactorSetupEntity = defineEntity({
  name: 'SecondFactorSetup',
  tableName: 'second_factor_setups',
  properties: { ...expiring(), sealedSecret: text() },
});

export const RecoveryCodeEntity = defineEntity({
  name: 'RecoveryCode',
  tableName: 'recovery_codes',
  properties: { userId: id().primary(), codeHash: text().primary() },
});

export const AddressChangeEntity = defineEntity({
  name: 'AddressChange',
  tableName: 'address_changes',
  properties: { ...expiring(), email: text() },
});
