// The columns of a response's language and attribution.
import { languageSchema } from '@waybill/contracts';
import {
  ATTRIBUTION_DETAILS,
  cleanAttribution,
  CLICK_IDS,
  LANGUAGE_DETAIL,
  visitValue,
  type VisitRecord,
} from '@waybill/domain';
import { partAfter } from './headings';
import { quoted } from './wording';

/** By the target that a mapping names. */
export const VISIT_TARGETS = new Map([
  ['language', LANGUAGE_DETAIL],
  ...ATTRIBUTION_DETAILS.map((detail) => [`attribution.${detail.key}`, detail] as const),
]);

const keyOf = (target: string) => VISIT_TARGETS.get(target)?.key ?? '';

/** Our export adds the key to a heading that a question has too. */
export function exportedVisitTarget(heading: string): string | undefined {
  return [...VISIT_TARGETS].find(
    ([, { key, label }]) => heading === label || partAfter(heading, label)?.startsWith(key),
  )?.[0];
}

/** From the cells by their targets. It keeps of them what intake would. */
export function visitIn(cells: Map<string, string>): VisitRecord {
  const given = Object.fromEntries([...cells].map(([target, text]) => [keyOf(target), text]));
  return {
    language: languageSchema.safeParse(given.language).data,
    attribution: cleanAttribution({ ...given, clickIds: given }),
  };
}

export function visitProblem(target: string, text: string): string | undefined {
  const key = keyOf(target);
  if (visitValue(visitIn(new Map([[target, text]])), key)) return undefined;
  const kinds: Record<string, string> = {
    language: 'a language tag, such as de',
    hubspotutk: "HubSpot's cookie",
  };
  return `${quoted(text)} is not ${kinds[key] ?? (CLICK_IDS.includes(key) ? 'a click ID' : 'a web address')}.`;
}
