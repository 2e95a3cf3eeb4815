// What a plain post can tell of where it came from.
import { CLICK_IDS } from './attribution';
import { cleanAttribution, cleanClickId, cleanHubSpotCookie } from './clean-attribution';
import { isJsonObject } from './nested-answers';
import { folded, itemsIn } from './text';

type Entry = [name: string, value: unknown];

/** A correction page posts from our own site, and passes on the first post's attribution under this name. */
export const CARRIED_ATTRIBUTION_NAME = '_waybill_attribution';

export const isCarriedAttribution = ([name]: Entry) => name === CARRIED_ATTRIBUTION_NAME;

export interface PostOrigin {
  /** The names and values of the body, then those of the address that it was posted to. */
  entries: Entry[];
  /** The `Referer` header. */
  referer?: string;
  /** The address that a moved form's post gives for its own page. */
  page?: string;
}

function carriedIn(entries: Entry[]): Record<string, unknown> | undefined {
  const [, text] = entries.find(isCarriedAttribution) ?? [];
  if (typeof text !== 'string') return undefined;
  try {
    const carried: unknown = JSON.parse(text);
    return isJsonObject(carried) ? carried : undefined;
  } catch {
    return undefined;
  }
}

const queryOf = (address = ''): Entry[] => [...(URL.parse(address)?.searchParams ?? [])];

/** It only reads: an input named `gclid` stays an answer too. */
export function postedAttribution({ entries, referer, page }: PostOrigin): Record<string, unknown> {
  const carried = carriedIn(entries);
  if (carried) return { ...cleanAttribution(carried) };

  const clickIds: Record<string, string | undefined> = {};
  let hubspotutk: string | undefined;
  for (const [written, given] of [...entries, ...queryOf(page), ...queryOf(referer)]) {
    const name = folded(written);
    if (name === 'hubspotutk') hubspotutk ??= itemsIn(given).map(cleanHubSpotCookie).find(Boolean);
    else if (CLICK_IDS.includes(name)) clickIds[name] ??= itemsIn(given).map(cleanClickId).find(Boolean);
  }
  return { ...cleanAttribution({ page: cleanAttribution({ page })?.page ?? referer, clickIds, hubspotutk }) };
}
