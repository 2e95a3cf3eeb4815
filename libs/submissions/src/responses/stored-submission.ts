import type { Device, DestinationStatus, Submission } from '@waybill/contracts';
import { objectFromJson, toTimestamp, type Json } from '@waybill/database';
import {
  answerOf,
  formatAnswer,
  hasOptions,
  takesFiles,
  type Answers,
  type Attribution,
  type Field,
  type Phase,
  type Respondent,
} from '@waybill/domain';
import { moveLinks } from '@waybill/files';

/** A submission joined to its latest revision. */
export interface SubmissionRow {
  id: string;
  phase: Phase;
  created_at: number;
  revision_id: string;
  form_version: number;
  answers: Json<Answers>;
  utm: Json<Record<string, string>>;
  respondent: Json<Respondent> | null;
  language: string | null;
  /** Only where responses are counted or filtered. */
  device?: Device | null;
  attribution: Json<Attribution> | null;
  score: number;
  outcome: string | null;
  submitted_at: number;
}

/** One version's fields by key, in the form's order. */
export type Fields = ReadonlyMap<string, Field>;

export interface StoredSubmission {
  row: SubmissionRow;
  answers: Answers;
  utm: Record<string, string>;
  respondent?: Respondent;
  language?: string;
  attribution?: Attribution;
  /** Of the version that was answered. */
  fields: Fields;
}

/** The name under which the grid and the export show what is left of a damaged response. */
const DAMAGED = 'damaged_response';

export function readRow(row: SubmissionRow, fields: Fields, publicUrl?: string): StoredSubmission {
  try {
    const answers = objectFromJson(row.answers);
    if (publicUrl) moveLinks(answers, publicUrl);
    const respondent = row.respondent ? objectFromJson(row.respondent) : undefined;
    const attribution = row.attribution ? objectFromJson(row.attribution) : undefined;
    const language = row.language ?? undefined;
    return { row, answers, utm: objectFromJson(row.utm), respondent, language, attribution, fields };
  } catch {
    return { row, answers: { [DAMAGED]: row.answers }, utm: {}, fields };
  }
}

/** The grid has no definition at hand, and cannot put these answers into words by itself. */
function needsLabel(field: Field): boolean {
  return hasOptions(field) || takesFiles(field);
}

export function toSubmission(
  { row, answers, utm, respondent, language, attribution, fields }: StoredSubmission,
  destinations: DestinationStatus[] = [],
): Submission {
  const labelled = [...fields.values()].filter((field) => needsLabel(field) && answerOf(answers, field.key));
  return {
    id: row.id,
    phase: row.phase,
    answers,
    optionLabels: Object.fromEntries(
      labelled.map((field) => [field.key, formatAnswer(field, answers[field.key])]),
    ),
    utm,
    respondent,
    language,
    attribution,
    score: row.score,
    outcome: row.outcome,
    formVersion: row.form_version,
    createdAt: toTimestamp(row.created_at),
    submittedAt: toTimestamp(row.submitted_at),
    destinations,
  };
}
