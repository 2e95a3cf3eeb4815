import { createHash } from 'node:crypto';
import type { Vault } from '@waybill/database';

interface Link {
  id: string;
  formId: string;
  expiresAt: number;
}

const signedText = ({ id }: Link) => `resume link ${id}`;
const withSecret = (link: Link, secret: string) =>
  [link.formId, link.expiresAt.toString(36), secret].join('.');

/**
 * Names its form, for a page that has several, and its expiry, which can then be told once its row is gone. The
 * secret is derived, so that every attempt mails the same link though only its hash is stored.
 */
export function tokenOf(vault: Vault, link: Link): string {
  return withSecret(link, vault.sign(signedText(link)));
}

/** The token whose hash is stored, though the key was rotated since. Undefined if its key was lost. */
export function storedTokenOf(vault: Vault, link: Link & { tokenHash: string }): string | undefined {
  const tokens = vault.signaturesSince(0, signedText(link)).map((secret) => withSecret(link, secret));
  return tokens.find((token) => hashOf(token) === link.tokenHash);
}

export function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}

/** False for one that was cut short, whose expiry may be too. */
export function hasExpired(token: string, now: number): boolean {
  const [, expiry = '', secret] = token.split('.');
  return secret !== undefined && Number.parseInt(expiry, 36) <= now;
}
