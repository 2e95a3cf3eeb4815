import type { SpamReason } from '@waybill/contracts';

/** Who sent a public request. */
export interface Client {
  address: string;
  /** What the rate limit counts by: the address, or for IPv6 its /64. */
  network: string;
  userAgent: string;
  /** The origin of the page that sent it. Null for our own pages, and where the request names none. */
  site: string | null;
}

export function isAllowed({ site }: Client, allowedOrigins: string[]): boolean {
  return site === null || allowedOrigins.length === 0 || allowedOrigins.includes(site);
}

/** Either sign can be wrong (a password manager, a forgotten `www.`), so neither refuses the submission. */
export function suspicion(
  client: Client,
  allowedOrigins: string[],
  honeypot?: string | null,
): SpamReason | null {
  if (honeypot?.trim()) return 'honeypot';
  return isAllowed(client, allowedOrigins) ? null : 'origin';
}
