import { randomInt } from 'node:crypto';
import { hashToken } from '../tokens';

/** Crockford's base 32, which has no letter that looks like a digit. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

/** Eighty bits, so that neither guessing nor a stolen hash gives one away. */
const RECOVERY_CODE_LENGTH = 16;

export const RECOVERY_CODES = 10;

export interface Code {
  kind: 'app' | 'recovery';
  text: string;
}

export function newRecoveryCode(): string {
  const characters = Array.from({ length: RECOVERY_CODE_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]);
  return characters.join('').replace(/.{4}(?=.)/g, '$&-');
}

/** Reads a code as it is typed, pasted or copied from paper. Null for what cannot be one. */
export function readCode(typed: string): Code | null {
  const text = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}\p{Cf}]/gu, '')
    .replace(/o/g, '0')
    .replace(/[il]/g, '1');
  if (/^\d{6}$/.test(text)) return { kind: 'app', text };
  return text.length === RECOVERY_CODE_LENGTH ? { kind: 'recovery', text } : null;
}

/** It owes nothing to the secret key, so that the codes outlive its loss. */
export function hashRecoveryCode(userId: string, code: string): string {
  return hashToken(`${userId} ${readCode(code)?.text}`);
}
