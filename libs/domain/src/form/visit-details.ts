// A response's language and attribution, as values for a column, a property or a line of the drawer.
import { CLICK_IDS, type Attribution } from './attribution';
import type { FormDefinition } from './definition';
import { inLanguage, recordedLanguage } from './languages';

/** What a response records of the visit in which it was given, besides the campaign tags. */
export interface VisitRecord {
  language?: string;
  attribution?: Attribution;
}

export interface VisitDetail {
  /** How a destination's settings name it. A click ID has the name of its URL parameter. */
  key: string;
  /** Unlike what a form would call a question, since a hidden field named `gclid` or "Language" is common. */
  label: string;
}

export const LANGUAGE_DETAIL: VisitDetail = { key: 'language', label: 'Response language' };

export const ADDRESS_DETAILS: VisitDetail[] = [
  { key: 'page', label: 'Source page' },
  { key: 'referrer', label: 'Source referrer' },
];

export const CLICK_ID_DETAILS: VisitDetail[] = /* @__PURE__ */ CLICK_IDS.map((key) => ({
  key,
  label: `Click ID: ${key}`,
}));

/** It means something only to HubSpot, so no sheet or property is offered it. */
export const HUBSPOT_COOKIE_DETAIL: VisitDetail = { key: 'hubspotutk', label: 'HubSpot cookie' };

/** What a destination can be given, in the order of their columns. */
export const VISIT_DETAILS: VisitDetail[] = [LANGUAGE_DETAIL, ...ADDRESS_DETAILS, ...CLICK_ID_DETAILS];

/** All that `attribution` can hold. */
export const ATTRIBUTION_DETAILS: VisitDetail[] = [
  ...ADDRESS_DETAILS,
  ...CLICK_ID_DETAILS,
  HUBSPOT_COOKIE_DETAIL,
];

export function visitValue({ language, attribution }: VisitRecord, key: string): string | undefined {
  if (key === 'language') return language;
  if (key === 'page' || key === 'referrer' || key === 'hubspotutk') return attribution?.[key];
  return CLICK_IDS.includes(key) ? attribution?.clickIds?.[key] : undefined;
}

/** Those of the details that the response has. */
export function visitValues(visit: VisitRecord, details: VisitDetail[]): (VisitDetail & { value: string })[] {
  return details.flatMap((detail) => {
    const value = visitValue(visit, detail.key);
    return value ? { ...detail, value } : [];
  });
}

/** For tests and previews. It has no cookie, which HubSpot would tie to the sample contact. */
export function sampleVisit(definition: FormDefinition): VisitRecord {
  return {
    language: recordedLanguage(inLanguage(definition)),
    attribution: {
      page: 'https://example.com/contact',
      referrer: 'https://search.example/',
      clickIds: { gclid: 'sample-click' },
    },
  };
}
