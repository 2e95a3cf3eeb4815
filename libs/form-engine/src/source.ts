import { CLICK_IDS, type Attribution } from '@waybill/domain';

/** Where a respondent came from. */
export interface Source {
  utm: Record<string, string>;
  attribution: Attribution;
}

export function clickIdsIn(query: URLSearchParams): Attribution['clickIds'] {
  const ids = [...query].filter(([name, value]) => value && CLICK_IDS.includes(name));
  return ids.length > 0 ? Object.fromEntries(ids) : undefined;
}
