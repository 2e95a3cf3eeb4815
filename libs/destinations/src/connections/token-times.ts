import { MINUTE } from '@waybill/domain';
import type { Credential } from './account';

const RENEW_AHEAD_MS = 5 * MINUTE;

export function tokenTimes(askedAt: number, lifetimeMs?: number): Pick<Credential, 'expiresAt' | 'renewAt'> {
  if (!lifetimeMs) return {};
  const expiresAt = askedAt + lifetimeMs;
  return { expiresAt, renewAt: expiresAt - Math.min(RENEW_AHEAD_MS, lifetimeMs / 2) };
}
