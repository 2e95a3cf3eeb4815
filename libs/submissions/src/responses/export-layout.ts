import type { Readable } from 'node:stream';
import type { AnswerColumn, ExportQuery } from '@waybill/contracts';
import {
  answerCell,
  answerOf,
  coreOf,
  RESPONDENT_PARTS,
  respondentPart,
  strayLabel,
  visitValue,
  type Answer,
  type Field,
  type VisitDetail,
} from '@waybill/domain';
import { ExportTimes } from './export-times';
import type { StoredSubmission } from './stored-submission';

/** A number stays one, which is what keeps `-12.5` from being escaped as a formula. */
export type Cell = string | number | Date | null;

export interface Heading {
  text: string;
  isTime: boolean;
}

/** A kind of file. */
export interface ExportFormat {
  extension: string;
  mediaType: string;
  mostColumns: number;
  /** For a date field's answer. */
  day(day: string): Cell;
  localTime(instant: number, times: ExportTimes): Cell;
  write(headings: Heading[], batches: AsyncIterable<Cell[][]>): Readable;
}

interface Contents extends Pick<ExportQuery, 'times'> {
  columns: AnswerColumn[];
  utmKeys: string[];
  timeZone: string;
  /** Whether the form has a signed response. */
  signed: boolean;
  visitColumns: VisitDetail[];
}

interface ExportLayout {
  headings: Heading[];
  cellsOf(submission: StoredSubmission): Cell[];
}

function cellOf(format: ExportFormat, field?: Field, answer?: Answer): Cell {
  if (field && coreOf(field).kind === 'date' && typeof answer === 'string') return format.day(answer);
  const cell = answerCell(field, answer);
  return cell === '' ? null : cell;
}

function leftOver(values: Record<string, Answer>, shown: ReadonlySet<string>): Cell {
  const keys = Object.keys(values).filter((key) => !shown.has(key));
  return keys.length > 0 ? JSON.stringify(Object.fromEntries(keys.map((key) => [key, values[key]]))) : null;
}

/** A parser that reads rows by heading would lose one of two columns with the same. */
function distinctHeadings(columns: AnswerColumn[], reserved: string[]): string[] {
  const taken = new Set(reserved);
  return columns.map(({ key, label }) => {
    let heading = label;
    while (taken.has(heading)) heading = `${heading} (${key})`;
    taken.add(heading);
    return heading;
  });
}

export function exportLayout(format: ExportFormat, contents: Contents): ExportLayout {
  const { utmKeys, timeZone, visitColumns } = contents;
  const timed = [`Received (${timeZone})`, `Updated (${timeZone})`];
  const before = ['Response ID', ...timed, 'Phase'];
  const after = ['Score', 'Outcome'];
  const respondentParts = contents.signed ? RESPONDENT_PARTS : [];
  const last = ['Other answers', 'Other UTM', ...respondentParts.map(({ label }) => label)];
  const fixed = [...before, ...after, ...last];
  // The answers that get no column are in "Other answers".
  const room = format.mostColumns - fixed.length - utmKeys.length - visitColumns.length;
  const columns = contents.columns.slice(0, room);
  const named = distinctHeadings(
    [...columns, ...utmKeys.map((key) => ({ key: 'UTM', label: strayLabel(key) }))],
    fixed,
  );
  // These give way, so that no question's heading changes when they appear.
  const ofVisit = distinctHeadings(visitColumns, [...fixed, ...named]);
  const shownAnswers = new Set(columns.map(({ key }) => key));
  const shownUtm = new Set(utmKeys);
  const times = new ExportTimes(timeZone);
  const timeCell = (instant: number) =>
    contents.times === 'iso' ? times.iso(instant) : format.localTime(instant, times);
  return {
    headings: [...before, ...named.toSpliced(columns.length, 0, ...after), ...last, ...ofVisit].map(
      (text) => ({
        text,
        isTime: timed.includes(text),
      }),
    ),
    cellsOf: ({ row, answers, utm, respondent, language, attribution, fields }) => [
      row.id,
      timeCell(row.created_at),
      timeCell(row.submitted_at),
      row.phase,
      ...columns.map(({ key }) => cellOf(format, fields.get(key), answerOf(answers, key))),
      row.score,
      row.outcome,
      ...utmKeys.map((key) => answerOf(utm, key) ?? null),
      leftOver(answers, shownAnswers),
      leftOver(utm, shownUtm),
      ...respondentParts.map(({ part }) => respondentPart(respondent, part) || null),
      ...visitColumns.map(({ key }) => visitValue({ language, attribution }, key) ?? null),
    ],
  };
}
