// A submission's id is in webhooks, exports and logs, so it must not open the answers that an ending quotes. The
// respondent alone is sent to the ending with a pass, and that lasts only an hour, since a browser's history keeps it.
import { timingSafeEqual } from 'node:crypto';
import type { Vault } from '@waybill/database';

const LIFETIME_SECONDS = 3600;

const passUntil = (vault: Vault, submissionId: string, expiry: number) =>
  `${expiry}.${vault.sign(JSON.stringify(['ending', submissionId, expiry]))}`;

export function endingPass(vault: Vault, submissionId: string, now: number): string {
  return passUntil(vault, submissionId, Math.floor(now / 1000) + LIFETIME_SECONDS);
}

export function isEndingPass(vault: Vault, submissionId: string, pass: unknown, now: number): boolean {
  if (typeof pass !== 'string') return false;
  const expiry = Number.parseInt(pass, 10);
  const [given, expected] = [Buffer.from(pass), Buffer.from(passUntil(vault, submissionId, expiry))];
  return expiry * 1000 > now && given.length === expected.length && timingSafeEqual(given, expected);
}
