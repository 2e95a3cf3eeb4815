import type { Vault } from '@waybill/database';

/** What every authenticator app takes: RFC 6238 with SHA-1, six digits and 30 seconds. */
async function totpOf(secret?: string, label?: string) {
  const { TOTP } = await import('otpauth');
  return new TOTP({ issuer: 'Waybill', label, secret });
}

/** In base 32, as apps take it. */
export async function newSecret(): Promise<string> {
  return (await totpOf()).secret.base32;
}

/** What the QR code holds. */
export async function keyUri(secret: string, label: string): Promise<string> {
  return (await totpOf(secret, label)).toString();
}

/** The step that a code belongs to: the present one or, as clocks drift, a neighbour. Null for a wrong code. */
export async function stepOf(secret: string, token: string, timestamp = Date.now()): Promise<number | null> {
  const totp = await totpOf(secret);
  const distance = totp.validate({ token, timestamp, window: 1 });
  return distance === null ? null : totp.counter({ timestamp }) + distance;
}

/** Null after a restore without the key that sealed it. */
export function unsealSecret(vault: Vault, sealed: string): string | null {
  try {
    const secret = vault.unseal(sealed);
    // Anybody could work out the codes of an empty secret.
    return typeof secret === 'string' && secret ? secret : null;
  } catch {
    return null;
  }
}
