import {
  answerFields,
  answerOf,
  filesIn,
  formatAnswer,
  LANGUAGE_DETAIL,
  plainLabel,
  RESPONDENT_LABEL,
  respondentText,
  strayLabel,
  unsentFilesLabels,
  type Answer,
  type UploadedFile,
} from '@waybill/domain';
import type { Payload } from './kind';

export interface Entry {
  label: string;
  value: string;
  /** Of a file field, whose value is their links. */
  files?: UploadedFile[];
}

export interface AnsweredField {
  key: string;
  label: string;
  /** Null for an answer that the form does not declare. */
  type: string | null;
  value: Answer;
  text: string;
}

/** In the order of the form, then those that it does not declare. */
export function answeredFields({ definition, answers }: Payload): AnsweredField[] {
  const declared = new Map(answerFields(definition).map((field) => [field.key, field]));
  const notes = unsentFilesLabels(declared.values());
  return [...new Set([...declared.keys(), ...Object.keys(answers)])].flatMap((key) => {
    const field = declared.get(key);
    const value = answerOf(answers, key);
    const text = formatAnswer(field, value);
    if (value === undefined || text === '') return [];
    return {
      key,
      label: plainLabel(field?.label ?? notes.get(key) ?? '') || strayLabel(key),
      type: field?.type ?? null,
      value,
      text,
    };
  });
}

/** A response as people read it: who it is from, outcome, score, the answers in the order of the form, campaign tags, then its language. */
export function entriesOf(payload: Payload): Entry[] {
  const { submission, utm, respondent } = payload;
  return [
    { label: RESPONDENT_LABEL, value: respondent ? respondentText(respondent) : '' },
    { label: 'Outcome', value: submission.outcome ?? '' },
    { label: 'Score', value: submission.score ? String(submission.score) : '' },
    ...answeredFields(payload).map(({ label, text, value }) => ({
      label,
      value: text,
      files: filesIn(value),
    })),
    ...Object.entries(utm).map(([key, value]) => ({ label: strayLabel(key), value })),
    { label: LANGUAGE_DETAIL.label, value: payload.language ?? '' },
  ].filter(({ value }) => value !== '');
}
