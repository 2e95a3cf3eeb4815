import { randomBytes, scrypt, timingSafeEqual, type ScryptOptions } from 'node:crypto';
import { promisify } from 'node:util';

/** A user, and the password that they have just proved or chosen. */
export interface Credential {
  id: string;
  passwordHash: string;
}

const derive = promisify<string, Buffer, number, ScryptOptions, Buffer>(scrypt);

/** One of OWASP's equivalent scrypt settings: the one that needs 16 MB. Each hash records its own. */
export const PASSWORD_COST = { N: 2 ** 14, r: 8, p: 5 };

function key(password: string, salt: Buffer, cost: ScryptOptions): Promise<Buffer> {
  // Keyboards compose the same accented letter in different ways.
  return derive(password.normalize('NFKC'), salt, 32, cost);
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const { N, r, p } = PASSWORD_COST;
  const hash = await key(password, salt, { N, r, p });
  return ['scrypt', N, r, p, salt.toString('base64url'), hash.toString('base64url')].join('.');
}

/**
 * Without a stored hash it does the same work, so that timing does not tell which accounts exist, or which were made
 * by single sign-on and have no password.
 */
export async function passwordMatches(password: string, stored: string | undefined): Promise<boolean> {
  if (!stored) return hashPassword(password).then(() => false);
  const [, N, r, p, salt = '', hash = ''] = stored.split('.');
  const given = await key(password, Buffer.from(salt, 'base64url'), {
    N: Number(N),
    r: Number(r),
    p: Number(p),
  });
  return timingSafeEqual(given, Buffer.from(hash, 'base64url'));
}
