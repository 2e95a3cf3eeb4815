import { httpUrl } from '@waybill/domain';
import { z } from 'zod';

const MOST_ORIGINS = 50;
const HOST = /^(?:[a-z\d_-]+(?:\.[a-z\d_-]+)*|\[[\da-f:]+\])$/;
const LOCAL = /^(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)/i;

/** A site as typed or pasted from the address bar, in the form that a browser sends as `Origin`. */
function originOf(typed: string): string | undefined {
  const hasScheme = typed.includes('://');
  const address = hasScheme ? typed : `${LOCAL.test(typed) ? 'http' : 'https'}://${typed}`;
  const url = httpUrl(address);
  // A bare word is more likely a slip than a host, and a bare number would parse as an IPv4 address.
  const meant = hasScheme || LOCAL.test(typed) || typed.includes('.');
  return meant && url && HOST.test(url.hostname) && !url.username ? url.origin : undefined;
}

/** Commas and semicolons part sites, except within a pasted address's query. */
function entriesIn(text: string): string[] {
  return text
    .replace(/\p{Cf}/gu, '')
    .replace(/[,;](?=https?:\/\/)/gi, ' ')
    .replace(/[?#]\S*/g, '')
    .split(/[\s,;]+/);
}

/** A list, or one text with a site on each line or between commas. Empty lets any page submit. */
export const allowedOriginsSchema = z
  .union(
    [z.string().max(20_000), z.array(z.string().max(2000)).max(200)],
    'List the sites, one on each line.',
  )
  .transform((given, context) => {
    const entries = [given].flat().flatMap(entriesIn);
    const origins = entries.filter(Boolean).flatMap((entry) => {
      const origin = originOf(entry);
      if (origin) return [origin];
      context.addIssue(
        entry.includes('*')
          ? `"${entry}" has a wildcard. List each site, or none to allow all.`
          : `"${entry}" is not a site's address. Write it like example.com or http://localhost:3000.`,
      );
      return [];
    });
    return [...new Set(origins)];
  })
  .pipe(z.array(z.string()).max(MOST_ORIGINS, `List at most ${MOST_ORIGINS} sites.`));
