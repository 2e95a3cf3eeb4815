import { Refusal, type ImportOptions, type ImportPreview, type ImportResult } from '@waybill/contracts';
import { toTimestamp } from '@waybill/database';
import { answerFields, coreOf, plainLabel, type FormDefinition } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { holdsTime, notesOn, planColumns, presentColumns, type Column } from './columns';
import { Notation } from './notation';
import { knownHeadings } from './propose-mapping';
import { RowReader } from './read-row';
import { Survey } from './survey';
import { readTableStart, type TableStart } from './table-start';
import { quoted } from './wording';

export interface FormToFill {
  definition: FormDefinition;
  /** The workspace's. */
  timeZone: string;
}

/** How one file is read into one form. Its survey is shown the rows first, and settles what the options leave open. */
export class ImportPlan {
  readonly survey: Survey;

  private constructor(
    readonly table: TableStart,
    readonly columns: Column[],
    private readonly form: FormToFill,
    private readonly options: ImportOptions,
  ) {
    this.survey = new Survey(columns);
  }

  static async of(start: Buffer, form: FormToFill, options: ImportOptions): Promise<ImportPlan> {
    const fields = answerFields(form.definition);
    const table = await readTableStart(start, options.charset, knownHeadings(fields));
    await ownTurn();
    return new ImportPlan(table, planColumns(table, fields, options.mapping), form, options);
  }

  /** Such a file is probably the wrong one, or has lost its headings. */
  refuseIfUnmatched(): void {
    if (this.options.mapping || this.columns.some(({ role }) => role !== 'extra')) return;
    const first = this.columns.slice(0, 3).map(({ heading }) => quoted(heading));
    throw Refusal.invalidField(
      'mapping',
      `No heading matches a field of this form. The file begins with ${first.join(', ')}. Check that it has a row of headings, or map its columns.`,
    );
  }

  rowReader(): RowReader {
    if (!this.options.dateOrder) this.survey.refuseOpenDates();
    return new RowReader(
      this.form.definition,
      this.columns,
      this.notation(),
      this.options.unfitAnswers === 'keep',
    );
  }

  summary(): Pick<ImportResult, 'columns' | 'timeZone' | 'dateOrder' | 'notes'> {
    return {
      columns: presentColumns(this.columns, this.table),
      timeZone: this.survey.needsZone ? (this.options.timeZone ?? this.form.timeZone) : null,
      dateOrder: this.options.dateOrder ?? this.survey.dateOrder,
      notes:
        this.survey.rows > 0
          ? notesOn(this.columns, this.table)
          : ['The file has no rows under its headings.'],
    };
  }

  preview(): ImportPreview {
    for (const row of this.table.sample) this.survey.add(row);
    return {
      ...this.summary(),
      fields: answerFields(this.form.definition).map((field) => ({
        key: field.key,
        label: plainLabel(field.label) || field.key,
        takesSeveral: coreOf(field).kind === 'choices',
      })),
      ambiguousDate: this.survey.ambiguousDate,
      sampleTime: this.sampleTime(),
    };
  }

  /** One that shows the date order, where there is one. */
  private sampleTime(): ImportPreview['sampleTime'] {
    const timed = this.columns.filter(holdsTime);
    const times = this.table.sample.flatMap(({ cells }) =>
      timed.flatMap((column) => (cells[column.index] ? { column, text: cells[column.index] ?? '' } : [])),
    );
    const sample = times.find(({ text }) => text === this.survey.ambiguousDate) ?? times[0];
    if (!sample) return null;
    const read = this.notation().time(sample.text, sample.column);
    return { text: sample.text, readAs: 'value' in read ? toTimestamp(read.value.instant) : null };
  }

  private notation(): Notation {
    const { timeZone, dateOrder, decimalMark } = this.options;
    return new Notation({
      timeZone: timeZone ?? this.form.timeZone,
      isZoneChosen: timeZone !== undefined,
      dateOrder: dateOrder ?? this.survey.dateOrder,
      decimalMark: decimalMark ?? this.survey.decimalMark,
      delimiter: this.table.delimiter,
      language: this.form.definition.language,
    });
  }
}
