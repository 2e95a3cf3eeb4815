import { createHash } from 'node:crypto';
import type { Vault } from '@waybill/database';

/**
 * Names its form, for a page that has several, and its expiry, which can then be told once its row is gone. The
 * secret is derived, so that every attempt mails the same link though only its hash is stored.
 */
export function tokenOf(vault: Vault, link: { id: string; formId: string; expiresAt: number }): string {
  return [link.formId, link.expiresAt.toString(36), vault.sign(`resume link ${link.id}`)].join('.');
}

export function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}

/** False for one that was cut short, whose expiry may be too. */
export function hasExpired(token: string, now: number): boolean {
  const [, expiry = '', secret] = token.split('.');
  return secret !== undefined && Number.parseInt(expiry, 36) <= now;
}
