import type { ImportProblem } from '@waybill/contracts';
import {
  answerFields,
  answerOf,
  cleanText,
  cleanUtm,
  conditionTester,
  coreOf,
  FORM_LIMITS,
  isLongerThan,
  otherText,
  readAnswers,
  scalarsIn,
  scoreAnswers,
  USUAL_UTM,
  type Answer,
  type Answers,
  type Field,
  type FormDefinition,
  type Phase,
  type VisitRecord,
} from '@waybill/domain';
import { holdsTime, type Column } from './columns';
import type { CsvRow } from './csv-rows';
import { isWaybillExport } from './headings';
import type { Notation, RowTime } from './notation';
import { lostDigits, readAnswer, tooLong } from './read-answer';
import { visitIn, visitProblem } from './visit-columns';
import { quoted } from './wording';

export interface RowReading extends VisitRecord {
  row: CsvRow;
  problems: ImportProblem[];
  /** What the service that exported it calls the response. */
  sourceId?: string;
  /** Both are there, or neither. */
  createdAt?: RowTime;
  submittedAt?: RowTime;
  phase: Phase;
  answers: Answers;
  utm: Record<string, string>;
  score: number;
  outcome: string | null;
}

/** A row while its cells are read. */
interface Draft extends Partial<
  Pick<RowReading, 'sourceId' | 'createdAt' | 'submittedAt' | 'phase' | 'score'>
> {
  outcome?: string;
  answers: Map<Field, Answer>;
  extras: Map<string, string>;
  utm: [string, unknown][];
  visit: Map<string, string>;
}

function jsonEntries(text: string): [string, unknown][] | undefined {
  try {
    return text.startsWith('{') ? Object.entries(JSON.parse(text) as object) : undefined;
  } catch {
    return undefined;
  }
}

/** Several columns may tick options of one field. */
function addAnswer({ answers }: Draft, field: Field, answer: Answer): void {
  if (!Array.isArray(answer)) return void answers.set(field, answer);
  const ticked = new Set([...scalarsIn(answers.get(field)), ...scalarsIn(answer)]);
  const values = (field.options ?? []).flatMap(({ value }) => (ticked.has(value) ? value : []));
  // Of a bare "Other" and the text in the column after it, the text is kept.
  const typed = otherText(field, answer) || otherText(field, answers.get(field));
  if (typed) values.push(typed);
  if (values.length > 0) answers.set(field, values);
}

/** Turns rows into responses. No required rule or logic applies, since the form that was answered had its own. */
export class RowReader {
  private readonly fields: Field[];
  private readonly isOurs: boolean;
  /** Hidden fields that fill themselves. A form from Typeform keeps points and parts of its logic in them. */
  private readonly presets: Field[];

  constructor(
    private readonly definition: FormDefinition,
    private readonly columns: Column[],
    private readonly notation: Notation,
    private readonly keepsUnfit: boolean,
  ) {
    this.fields = answerFields(definition);
    this.presets = this.fields.filter((field) => coreOf(field).hidden && field.defaultValue);
    this.isOurs = isWaybillExport(columns.map(({ heading }) => heading));
  }

  read(row: CsvRow): RowReading {
    const draft: Draft = { answers: new Map(), extras: new Map(), utm: [], visit: new Map() };
    const problems: ImportProblem[] = [];
    const refuse = (reason: string, column?: Column) =>
      problems.push({
        row: row.number,
        column: column ? column.heading || `Column ${column.index + 1}` : null,
        reason,
      });

    if (row.cells.findLastIndex(Boolean) >= this.columns.length) {
      refuse('The row has more cells than there are headings. A cell that holds a separator must be quoted.');
    } else {
      for (const column of this.columns) {
        const text = row.cells[column.index];
        const reason = text && column.role !== 'skip' && this.take(draft, text, column);
        if (reason) refuse(reason, column);
      }
      const timed = this.columns.filter(holdsTime);
      if (timed.length > 0 && !timed.some(({ index }) => row.cells[index]))
        refuse('The row has no date.', timed.at(-1));
    }
    if (draft.extras.size > FORM_LIMITS.undeclaredAnswers) {
      const most = FORM_LIMITS.undeclaredAnswers;
      refuse(`The row has more than ${most} extra answers. Map more columns to fields, or leave some out.`);
    }
    return this.finish(draft, row, problems);
  }

  /** Returns the problem, if the cell has one. */
  private take(draft: Draft, text: string, column: Column): string | undefined {
    switch (column.role) {
      case 'id':
        draft.sourceId = text;
        return lostDigits(text);
      case 'createdAt':
      case 'submittedAt': {
        const time = this.notation.time(text, column);
        if ('reason' in time) return time.reason;
        // Typeform has one date for a partial response and a later one for its completion.
        if (time.value.instant > (draft[column.role]?.instant ?? -Infinity)) draft[column.role] = time.value;
        return undefined;
      }
      case 'phase':
        draft.phase = /^(?:partial|started)$/i.test(text) ? 'partial' : 'complete';
        return /^(?:partial|started|completed?)$/i.test(text)
          ? undefined
          : `${quoted(text)} is neither partial nor complete.`;
      case 'score': {
        const score = this.notation.number(text);
        if ('reason' in score) return score.reason;
        draft.score = score.value;
        return undefined;
      }
      case 'outcome':
        draft.outcome = text;
        return undefined;
      case 'utm':
        draft.utm.push([column.target.slice('utm.'.length), text]);
        return undefined;
      case 'language':
      case 'attribution':
        return this.takeVisit(draft, text, column);
      case 'otherAnswers':
      case 'otherUtm':
        return this.takeJson(draft, text, column);
      default:
        return this.takeAnswer(draft, text, column);
    }
  }

  private takeAnswer(draft: Draft, cell: string, column: Column): string | undefined {
    const { field, implies } = column;
    // Our own export has it as the respondent typed it.
    const isFreeText = !field || ['line', 'multiline'].includes(coreOf(field).format ?? '');
    const damage = this.isOurs && isFreeText ? undefined : lostDigits(cell);
    const { answer, text, reason } =
      field && !damage
        ? readAnswer(cell, field, column, this.notation)
        : { answer: undefined, text: cell, reason: damage };
    if (field && answer !== undefined) addAnswer(draft, field, answer);
    // Typeform takes UTM tags as hidden fields. A link to our form would fill both.
    if (field && !this.isOurs && USUAL_UTM.includes(field.key)) draft.utm.push([field.key, cell]);
    if (implies && coreOf(implies.field).kind === 'choices')
      addAnswer(draft, implies.field, [implies.option]);
    else if (implies && !draft.answers.has(implies.field)) addAnswer(draft, implies.field, implies.option);
    if (reason && !this.keepsUnfit) return reason;
    return text === undefined ? undefined : this.keepExtra(draft, column.extraKey, text);
  }

  private takeVisit(draft: Draft, text: string, { target, extraKey }: Column): string | undefined {
    const reason = lostDigits(text) ?? visitProblem(target, text);
    if (!reason) draft.visit.set(target, text);
    return reason && this.keepsUnfit ? this.keepExtra(draft, extraKey, text) : reason;
  }

  private keepExtra(draft: Draft, key: string, text: string): string | undefined {
    draft.extras.set(key, text);
    return isLongerThan(text, FORM_LIMITS.answerLength) ? tooLong() : undefined;
  }

  private takeJson(draft: Draft, text: string, { role }: Column): string | undefined {
    const entries = jsonEntries(text);
    if (!entries?.every(([, value]) => typeof value === 'string'))
      return `${quoted(text)} is not the JSON that Waybill's export writes here.`;
    if (role === 'otherUtm') {
      draft.utm = draft.utm.concat(entries);
      return undefined;
    }
    for (const [name, value] of entries.slice(0, FORM_LIMITS.undeclaredAnswers + 1)) {
      let key = cleanText(name.slice(0, FORM_LIMITS.keyLength)).trim() || 'unnamed';
      while (key === '__proto__' || draft.extras.has(key) || this.fields.some((field) => field.key === key))
        key += '_2';
      const reason = this.keepExtra(draft, key, cleanText(String(value)));
      if (reason) return reason;
    }
    return undefined;
  }

  private finish(draft: Draft, row: CsvRow, problems: ImportProblem[]): RowReading {
    const declared: [string, Answer][] = [];
    for (const field of this.fields) {
      const answer = draft.answers.get(field);
      if (answer !== undefined) declared.push([field.key, answer]);
    }
    const answers = Object.fromEntries([...declared, ...draft.extras]);
    const createdAt = draft.createdAt ?? draft.submittedAt;
    return {
      row,
      problems,
      sourceId: draft.sourceId,
      createdAt,
      submittedAt: draft.submittedAt ?? createdAt,
      phase: draft.phase ?? 'complete',
      answers,
      utm: cleanUtm(Object.fromEntries(draft.utm)),
      ...visitIn(draft.visit),
      ...this.scored(draft, answers),
    };
  }

  /** What the file says, and otherwise what today's form makes of the answers. */
  private scored(draft: Draft, given: Answers): Pick<RowReading, 'score' | 'outcome'> {
    const { definition, presets } = this;
    const answers = { ...given };
    const filled = presets.length > 0 ? readAnswers(definition, 'complete', given).answers : {};
    for (const { key } of presets) {
      const value = answerOf(filled, key);
      if (value !== undefined) answers[key] = value;
    }
    const score = draft.score ?? scoreAnswers(definition, answers).score;
    if (this.columns.some(({ role }) => role === 'outcome')) return { score, outcome: draft.outcome ?? null };
    const holds = conditionTester({ answers, score, outcome: null }, definition);
    return { score, outcome: definition.outcomes?.find(({ when }) => !when || holds(when))?.name ?? null };
  }
}
