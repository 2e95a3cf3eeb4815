// Keeps how a visitor first came to a site, for a form on a later page. Only a page that has consent runs this.
import { capturedUtm, withoutQuery } from '@waybill/domain';
import { clickIdsIn } from './source';
import { readStored, writeStored } from './storage';

const KEY = 'waybill:first-touch';
const KEPT_MS = 30 * 86_400_000;
/** What is kept goes with every response, so a link must not be able to make those too large to send. */
const LONGEST_QUERY = 8000;

export interface FirstTouch {
  at: number;
  utm?: Record<string, string>;
  clickIds?: Record<string, string>;
  referrer?: string;
}

export function forget(): void {
  writeStored(KEY, undefined, 'localStorage');
}

export function firstTouch(): FirstTouch | undefined {
  const kept = readStored<FirstTouch>(KEY, 'localStorage');
  if (kept && Math.abs(Date.now() - kept.at) < KEPT_MS) return kept;
  forget();
  return undefined;
}

/** A subdomain, and the domain above it, are the site's own. */
function outsideReferrer(): string | undefined {
  const { referrer } = document;
  if (!/^https?:/.test(referrer)) return undefined;
  const siteOf = (address: string) => `.${new URL(address).hostname.replace(/^www\./, '')}`;
  const [theirs, ours] = [siteOf(referrer), siteOf(location.href)];
  return theirs.endsWith(ours) || ours.endsWith(theirs) ? undefined : withoutQuery(referrer);
}

/** The tags, each click ID and the referrer stay those of the first page that had them. */
export function remember(): void {
  // By the time of consent, a single-page app may have left the address that it was opened at.
  const [opened] = performance.getEntriesByType('navigation');
  const { at = Date.now(), ...kept } = firstTouch() ?? ({} as Partial<FirstTouch>);
  for (const address of [opened?.name ?? '', location.href]) {
    const { search, searchParams } = new URL(address, location.href);
    if (search.length > LONGEST_QUERY) continue;
    const [utm, clickIds] = [capturedUtm(searchParams), clickIdsIn(searchParams)];
    if (Object.keys(utm).length > 0) kept.utm ??= utm;
    if (clickIds) kept.clickIds = { ...clickIds, ...kept.clickIds };
  }
  kept.referrer ??= outsideReferrer();
  if (Object.values(kept).some(Boolean)) writeStored(KEY, { at, ...kept }, 'localStorage');
}
