import {
  NOTION_DETAILS,
  respondentLabel,
  respondentPaths,
  respondentValue,
  type NotionMapping,
} from '@waybill/contracts';
import {
  answerFields,
  answerItems,
  answerOf,
  formatAnswer,
  plainLabel,
  strayLabel,
  unsentFilesLabels,
  VISIT_DETAILS,
  visitValue,
  type Field,
} from '@waybill/domain';
import type { Payload } from '../kind';
import type { Value } from './values';

/** One thing that a page says. */
export interface Entry extends Value {
  label: string;
  propertyId?: string;
  /** Set on an answer. */
  key?: string;
}

function valueOf(raw: Value['raw'], field?: Field): Value {
  if (raw instanceof Date) return { raw, text: raw.toISOString(), names: [raw.toISOString()] };
  return { raw, text: formatAnswer(field, raw), names: answerItems(field, raw).map(({ label }) => label) };
}

/** What is not mapped goes into the page's body, as an answer does. */
function respondentEntries({ respondent }: Payload, { details }: NotionMapping): Entry[] {
  if (!respondent) return [];
  return respondentPaths(Object.keys(respondent.traits ?? {})).map((path) => ({
    ...valueOf(respondentValue(respondent, path)),
    label: respondentLabel(path),
    propertyId: details[`respondent.${path}`],
  }));
}

/** The respondent, every answer in the form's order, then the details that are mapped. Blanks are left out. */
export function entriesOf(payload: Payload, mapping: NotionMapping, link: string): Entry[] {
  const { answers, submission } = payload;
  const fields = new Map(answerFields(payload.definition).map((field) => [field.key, field]));
  const notes = unsentFilesLabels(fields.values());
  const answered = [...new Set([...fields.keys(), ...Object.keys(answers)])].map((key) => ({
    ...valueOf(answerOf(answers, key) ?? '', fields.get(key)),
    key,
    label: plainLabel(fields.get(key)?.label ?? notes.get(key) ?? '') || strayLabel(key),
    propertyId: answerOf(mapping.fields, key),
  }));
  const facts: Record<string, Value['raw'] | null> = {
    ...payload.utm,
    ...Object.fromEntries(VISIT_DETAILS.map(({ key }) => [key, visitValue(payload, key) ?? null])),
    submittedAt: new Date(payload.submittedAt),
    score: submission.score,
    outcome: submission.outcome,
    form: payload.form.name,
    link,
  };
  const details = NOTION_DETAILS.flatMap(({ key, label }) => {
    const propertyId = mapping.details[key];
    return propertyId ? { ...valueOf(facts[key] ?? ''), label, propertyId } : [];
  });
  return [...respondentEntries(payload, mapping), ...answered, ...details].filter(
    ({ text }) => text.trim() !== '',
  );
}
