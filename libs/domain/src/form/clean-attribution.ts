import { httpUrl } from './addresses';
import { CLICK_IDS, withoutQuery, type Attribution } from './attribution';
import { isJsonObject } from './nested-answers';

export const ATTRIBUTION_LIMITS = { addressLength: 2000, clickIdLength: 1000 } as const;

const CLICK_ID = /^[\w.~+/=-]+$/;
/** What a page's script sends for a missing value, and a macro that an ad network did not replace. */
const NO_CLICK_ID = /^(?:undefined|null|__\w+__)$/i;
const HUBSPOT_COOKIE = /^[\da-f]{32}$/;

const textOf = (value: unknown) => (typeof value === 'string' ? value.trim() : '');

/** Part of a path would name another page, so of an address that is too long only the origin is kept. */
function cleanAddress(given: unknown): string | undefined {
  const { addressLength } = ATTRIBUTION_LIMITS;
  const address = withoutQuery(textOf(given));
  const start = address.slice(0, addressLength);
  const url = httpUrl(start);
  if (!url) return undefined;
  const { origin, pathname } = url;
  const whole = start === address ? [origin + pathname] : [];
  // A cut before the path could leave a user name to be read as the host.
  const site = whole.length > 0 || pathname !== '/' ? [`${origin}/`] : [];
  return [...whole, ...site].find(({ length }) => length <= addressLength);
}

export function cleanClickId(given: unknown): string | undefined {
  const id = textOf(given);
  return id.length <= ATTRIBUTION_LIMITS.clickIdLength && CLICK_ID.test(id) && !NO_CLICK_ID.test(id)
    ? id
    : undefined;
}

export function cleanHubSpotCookie(given: unknown): string | undefined {
  return HUBSPOT_COOKIE.exec(textOf(given).toLowerCase())?.[0];
}

function withValues<Values extends object>(values: Values): Values | undefined {
  const entries = Object.entries(values).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? (Object.fromEntries(entries) as Values) : undefined;
}

function cleanClickIds(given: unknown): Attribution['clickIds'] {
  if (!isJsonObject(given)) return undefined;
  const ids = CLICK_IDS.flatMap((name) => {
    const id = cleanClickId(given[name]);
    return id ? [[name, id] as const] : [];
  });
  return withValues(Object.fromEntries(ids));
}

/** What is stored of the attribution that a request gave. Undefined when nothing is; it never refuses a response. */
export function cleanAttribution(given: Record<string, unknown> | null | undefined): Attribution | undefined {
  if (!given) return undefined;
  return withValues({
    page: cleanAddress(given.page),
    referrer: cleanAddress(given.referrer),
    clickIds: cleanClickIds(given.clickIds),
    hubspotutk: cleanHubSpotCookie(given.hubspotutk),
  });
}
