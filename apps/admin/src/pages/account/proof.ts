import type { AccountSecurity, Proof } from '@waybill/contracts';

/** An account without a password sends none: its recent sign-in stands in for it. */
export function proofOf({ hasPassword }: AccountSecurity, currentPassword: string): Proof {
  return hasPassword ? { currentPassword } : {};
}

export function mustSignInAgain({ hasPassword, signedInRecently }: AccountSecurity): boolean {
  return !hasPassword && !signedInRecently;
}
