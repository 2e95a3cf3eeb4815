import { answerFields, answerOf, formatAnswer } from '@waybill/domain';
import type { Payload } from './kind';

export interface Entry {
  label: string;
  value: string;
}

/** A response as people read it: outcome, score, the answers in the order of the form, then campaign tags. */
export function entriesOf({ definition, answers, submission, utm }: Payload): Entry[] {
  const fields = new Map(answerFields(definition).map((field) => [field.key, field]));
  const answered = [...new Set([...fields.keys(), ...Object.keys(answers)])].map((key) => ({
    label: fields.get(key)?.label || key,
    value: formatAnswer(fields.get(key), answerOf(answers, key)),
  }));
  return [
    { label: 'Outcome', value: submission.outcome ?? '' },
    { label: 'Score', value: submission.score ? String(submission.score) : '' },
    ...answered,
    ...Object.entries(utm).map(([label, value]) => ({ label, value })),
  ].filter(({ value }) => value !== '');
}
