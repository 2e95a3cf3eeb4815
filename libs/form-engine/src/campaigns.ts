// What a page may allow once its visitor has consented. Without that, none of this is loaded.
import type { Tracking } from './controller-types';
import { announce, type Tracked } from './data-layer';
import { firstTouch, forget, remember } from './first-touch';
import type { Source } from './source';

export { announce, announceBooking } from './data-layer';

/**
 * The page now allows `tracking`, in place of `before`. Only a withdrawal forgets: a page often starts without consent
 * and learns of it a moment later, and its other forms may never ask for it.
 */
export function follow(
  tracking: readonly Tracking[],
  before?: readonly Tracking[],
  viewed?: Tracked | false,
): void {
  if (tracking.includes('first-touch')) remember();
  else if (before?.includes('first-touch')) forget();
  if (viewed && before && !before.includes('data-layer')) announce(viewed, 'view', tracking);
}

function hubSpotCookie(): string | undefined {
  try {
    return /(?:^|; )hubspotutk=(\w+)/.exec(document.cookie)?.[1];
  } catch {
    // A sandboxed frame may not read cookies.
    return undefined;
  }
}

/** Adds what the page has allowed to be known of where a respondent came from. */
export function widen({ utm, attribution }: Source, tracking: readonly Tracking[]): Source {
  const first = tracking.includes('first-touch') ? firstTouch() : undefined;
  return {
    // Whole, since the source of one visit and the campaign of another would describe neither.
    utm: { ...(first?.utm ?? utm) },
    attribution: {
      page: attribution.page,
      referrer: first?.referrer ?? attribution.referrer,
      clickIds: first?.clickIds ? { ...attribution.clickIds, ...first.clickIds } : attribution.clickIds,
      hubspotutk: tracking.includes('hubspot') ? hubSpotCookie() : undefined,
    },
  };
}
