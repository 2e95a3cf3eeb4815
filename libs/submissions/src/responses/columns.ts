import type { AnswerColumn } from '@waybill/contracts';
import { FORM_LIMITS, IDENTITY_LIMITS, strayLabel, unsentFilesKey, USUAL_UTM } from '@waybill/domain';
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
  return [...declared, ...undeclared.map((key) => ({ key, label: strayLabel(key) }))];
}

/** A note on files that did not arrive stands beside its question. An export keeps the note's key as its heading. */
export function gridColumns(
  declared: AnswerColumn[],
  sample: StoredSubmission[],
  labels: ReadonlyMap<string, string>,
): AnswerColumn[] {
  const undeclared = new Map(
    answerColumns(declared, sample)
      .slice(declared.length)
      .map((column) => [column.key, column]),
  );
  const noted = declared.flatMap((column) => {
    const key = unsentFilesKey(column);
    const label = labels.get(key);
    return label && undeclared.delete(key) ? [column, { key, label }] : column;
  });
  return [...noted, ...undeclared.values()];
}

export function utmColumns(sample: StoredSubmission[]): string[] {
  const keys = new Set([...USUAL_UTM, ...sample.flatMap(({ utm }) => Object.keys(utm))]);
  return [...keys].slice(0, FORM_LIMITS.utmEntries);
}

export function traitNames(sample: StoredSubmission[]): string[] {
  const names = new Set(sample.flatMap(({ respondent }) => Object.keys(respondent?.traits ?? {})));
  return [...names].slice(0, IDENTITY_LIMITS.traits);
}
