import { httpUrl } from './addresses';

/** Proxies refuse a reply whose headers are much longer. */
const LONGEST_ADDRESS = 2000;

/** What a post tells about the page that sent it. A page cannot forge the two headers. */
export interface PostSource {
  origin?: string;
  referrer?: string;
  /** The page's own word, which counts only within its site. */
  page?: string;
}

/** A browser sends another site only the origin as the referrer, unless the page says otherwise. */
function postingPage({ origin = '', referrer = '', page = '' }: PostSource): URL | undefined {
  const site = httpUrl(origin) ?? httpUrl(referrer);
  return site && ([page, referrer].map(httpUrl).find((url) => url?.origin === site.origin) ?? site);
}

/**
 * The whole address to which a post may send its respondent: one on an allowed site or, where the form lists none, on
 * the site that posted. Undefined for any other.
 */
export function postedRedirect(
  wanted: string,
  source: PostSource,
  allowedOrigins: string[],
): string | undefined {
  const page = postingPage(source);
  if (wanted.length > LONGEST_ADDRESS) return undefined;
  // What is checked and what is sent are the same parsed address, so no spelling can tell them apart.
  const url = httpUrl(URL.parse(wanted, page?.href)?.href ?? '');
  if (!url || url.username || url.password || url.href.length > LONGEST_ADDRESS) return undefined;
  const sites = allowedOrigins.length > 0 ? allowedOrigins : [page?.origin];
  return sites.includes(url.origin) ? url.href : undefined;
}
