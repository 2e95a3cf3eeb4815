import type { AnswerColumn } from '@waybill/contracts';
import { FORM_LIMITS, USUAL_UTM } from '@waybill/domain';
import type { StoredSubmission } from './stored-submission';

/**
 * Undeclared answers and unusual UTM tags get a column when one of this many latest responses has them. Knowing
 * every such key would take a pass over all responses before the first row.
 */
export const SAMPLED_RESPONSES = 200;
export const SAMPLED_BYTES = 2_000_000;

export function answerColumns(declared: AnswerColumn[], sample: StoredSubmission[]): AnswerColumn[] {
  const keys = new Set(sample.flatMap(({ answers }) => Object.keys(answers)));
  for (const { key } of declared) keys.delete(key);
  const undeclared = [...keys].slice(0, FORM_LIMITS.undeclaredAnswers);
  return [...declared, ...undeclared.map((key) => ({ key, label: key }))];
}

export function utmColumns(sample: StoredSubmission[]): string[] {
  const keys = new Set([...USUAL_UTM, ...sample.flatMap(({ utm }) => Object.keys(utm))]);
  return [...keys].slice(0, FORM_LIMITS.utmEntries);
}
