import { CLICK_IDS, withoutQuery, type Attribution } from '@waybill/domain';
import { parts } from './parts';
import type { Progress } from './progress-store';
import type { Tab } from './tab';

/** Where a respondent came from. */
export interface Source {
  utm: Record<string, string>;
  attribution: Attribution;
}

export function clickIdsIn(query: URLSearchParams): Attribution['clickIds'] {
  const ids = [...query].filter(([name, value]) => value && CLICK_IDS.includes(name));
  return ids.length > 0 ? Object.fromEntries(ids) : undefined;
}

export function sourceOf({ progress: { utm, clickIds }, tab }: { progress: Progress; tab?: Tab }): Source {
  if (!tab) return { utm, attribution: {} };
  const [page, referrer] = [location.href, document.referrer].map(withoutQuery);
  const source = { utm, attribution: { page, referrer, clickIds } };
  return parts.campaigns?.widen(source, tab.tracking) ?? source;
}
