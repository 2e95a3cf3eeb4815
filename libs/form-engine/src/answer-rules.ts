// The part of the engine that loads for a form with "Other" or with rules on its answers.
import { parseWithRules, ruleTools, type Field } from '@waybill/domain';

type Parsed = ReturnType<typeof parseWithRules>;

/** The whole form is read several times for each key that is pressed, and only one answer has changed. */
const latest = new WeakMap<Field, { asked: unknown[]; parsed: Parsed }>();

export function parseAnswer(field: Field, raw: unknown, language?: string): Parsed {
  const asked = [raw, language, ruleTools.freeMail, ruleTools.patterns];
  const known = latest.get(field);
  if (typeof raw === 'string' && known?.asked.every((each, place) => each === asked[place]))
    return known.parsed;
  const parsed = parseWithRules(ruleTools, field, raw, language);
  latest.set(field, { asked, parsed });
  return parsed;
}
