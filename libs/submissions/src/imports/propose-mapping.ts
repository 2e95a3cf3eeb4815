import {
  coreOf,
  hasOptions,
  holdsEmail,
  parseNumber,
  plainLabel,
  takesOther,
  type Field,
} from '@waybill/domain';
import { Choices, TICKED, UNTICKED } from './choices';
import { isOwnHeading, isWaybillExport, looseHeading, OTHER, ownRoles } from './headings';
import type { TableStart } from './table-start';
import { exportedVisitTarget } from './visit-columns';

type Table = Pick<TableStart, 'headings' | 'sample'>;

const AFTER_ANSWERS = ['score', 'outcome', 'otherAnswers', 'otherUtm'];

const same = (text: string) => text.trim();
const columnsOf = ({ options = [] }: Field) => options.filter(({ label }) => !OTHER.test(label)).length;

/** The names by which a column may call a field, and how closely they must agree, the surest first. */
const NAMINGS: [namesOf: (field: Field) => string[], compared: (text: string) => string][] = [
  [
    ({ key, label }) =>
      [label, plainLabel(label)].flatMap((name) => [name || key, `${name || key} (${key})`]),
    same,
  ],
  [({ key, inputNames = [] }) => [key, ...inputNames], same],
  [({ label }) => [label, plainLabel(label)], looseHeading],
  [({ key, inputNames = [] }) => [key, ...inputNames], looseHeading],
  // Google's own column, for a form that collects addresses.
  [(field) => (holdsEmail(field) ? ['Email Address', 'Username'] : []), looseHeading],
];

/** Tells a row of headings from a title or a row of answers. */
export function knownHeadings(fields: Field[]): (text: string) => boolean {
  const names = new Set(
    fields.flatMap(({ key, label, inputNames = [] }) => [key, label, ...inputNames]).map(looseHeading),
  );
  names.delete('');
  return (text) => isOwnHeading(text) || names.has(looseHeading(text));
}

/** Gives each column a target, by position, since headings repeat. */
class Proposal {
  readonly targets: (string | undefined)[];
  private readonly filled = new Set<Field>();
  private readonly named = new Set<Field>();
  private readonly lists: Map<Field, Choices>;
  /** Where in the form each label first comes. */
  private readonly places: Map<string, number>;

  constructor(
    private readonly table: Table,
    private readonly fields: Field[],
    private readonly isOurs: boolean,
  ) {
    this.targets = ownRoles(table.headings);
    const lists = fields.filter((field) => coreOf(field).kind === 'choices');
    this.lists = new Map(lists.map((field) => [field, new Choices(field)]));
    this.places = new Map(fields.map(({ label }, place) => [looseHeading(label), place] as const).reverse());
    this.places.delete('');
  }

  /** Our own export has its UTM tags between two fixed columns. */
  takeExportedUtm(): void {
    const [from, to] = [this.targets.indexOf('outcome'), this.targets.indexOf('otherAnswers')];
    for (const [index, heading] of this.open())
      if (from >= 0 && index > from && index < to)
        this.targets[index] = `utm.${heading.replace(/ \(UTM\)$/, '')}`;
  }

  /** They follow the export's fixed columns. Before those, "Source page" is a question. */
  takeExportedVisit(): void {
    const after = this.targets.findLastIndex((target) => AFTER_ANSWERS.includes(target ?? ''));
    for (const [index, heading] of this.open()) {
      const target = after >= 0 && index > after && exportedVisitTarget(heading);
      if (target && !this.targets.includes(target)) this.targets[index] = target;
    }
  }

  /** Typeform gives each option a column, and does not name the question. */
  takeOptionRuns(): void {
    for (const [index] of this.open()) {
      const runs = [...this.lists.keys()]
        .filter((field) => !this.filled.has(field))
        .map((field) => ({ field, length: this.runLength(field, index) }))
        .filter(({ length }) => length > 1);
      // A later question may repeat the options of several earlier ones, so the form's order counts before length.
      const best =
        runs.find(({ field, length }) => length === columnsOf(field)) ??
        runs.sort((a, b) => b.length - a.length)[0];
      for (let offset = 0; best && offset < best.length; offset++) this.fill(index + offset, best.field);
    }
  }

  takeNamed(isWanted: (heading: string) => boolean): void {
    // Other services put hidden fields after the questions, which matters where the two share a name.
    const isLate = (field: Field) => Number(!this.isOurs && coreOf(field).hidden === true);
    const fields = this.fields.toSorted((a, b) => isLate(a) - isLate(b));
    for (const [namesOf, compared] of NAMINGS) {
      const named = fields.map((field) => ({ field, names: namesOf(field).map(compared) }));
      for (const [index, heading] of this.open()) {
        const name = compared(heading);
        if (!name || !isWanted(heading)) continue;
        const found = named.filter(({ field, names }) => !this.named.has(field) && names.includes(name));
        // Tally has a column of joined options besides one for each.
        const { field } = found.find((each) => !this.filled.has(each.field)) ?? found[0] ?? {};
        if (!field) continue;
        this.fill(index, field);
        this.named.add(field);
      }
    }
  }

  /** A form may have many boxes named "Other". Each follows its question, as its column does. */
  takeOthers(): void {
    for (const [index, heading] of this.open()) {
      const place = this.fields.findIndex(({ key }) => this.targets[index - 1] === `answers.${key}`);
      const [asked, box] = [this.fields[place], this.fields[place + 1]];
      if (!OTHER.test(heading) || !asked || !hasOptions(asked)) continue;
      if (takesOther(asked)) this.fill(index, asked);
      else if (box && OTHER.test(box.label) && !this.named.has(box)) {
        this.fill(index, box);
        this.named.add(box);
      } else this.targets[index] = 'extra';
    }
  }

  /** Where an option that the form no longer has breaks a run. */
  takeLoneOptions(): void {
    for (const [index] of this.open()) {
      const fitting = [...this.lists.keys()].filter((list) => this.optionAt(list, index) !== undefined);
      const before = this.targets.slice(0, index).findLast(Boolean);
      const field =
        fitting.find(({ key }) => before === `answers.${key}`) ??
        fitting.find((each) => !this.filled.has(each));
      if (field) this.fill(index, field);
    }
  }

  takeTheRest(): void {
    for (const [index, heading] of this.open()) {
      const isScore =
        /^score$/i.test(heading) &&
        !this.targets.includes('score') &&
        this.valuesAt(index).every((value) => 'value' in parseNumber(value));
      const utm = /^utm_\w{1,50}$/i.test(heading) && `utm.${heading.toLowerCase()}`;
      this.targets[index] = isScore ? 'score' : utm && !this.targets.includes(utm) ? utm : 'extra';
    }
  }

  private *open(): Generator<[number, string]> {
    for (const entry of this.table.headings.entries()) if (!this.targets[entry[0]]) yield entry;
  }

  private fill(index: number, field: Field): void {
    this.targets[index] = `answers.${field.key}`;
    this.filled.add(field);
  }

  private valuesAt(index: number): string[] {
    return this.table.sample.flatMap(({ cells }) => cells[index] || []);
  }

  /** The option whose column this is, which holds nothing but ticks. */
  private optionAt(list: Field, index: number): string | undefined {
    const { headings } = this.table;
    const [heading, choices] = [headings[index], this.lists.get(list)];
    if (!choices || !heading || this.targets[index] || OTHER.test(heading)) return undefined;
    const option = choices.ofColumn(heading);
    if (option === undefined) return undefined;

    // A question may be named like an option, as the rows of a matrix often are. Then a yes is its answer, not a tick.
    const namesake = this.places.get(looseHeading(heading));
    const values = this.valuesAt(index);
    const isFirstOfSeveral = headings.indexOf(heading) === index && headings.includes(heading, index + 1);
    if (values.length === 0 && isFirstOfSeveral && (namesake ?? Infinity) < this.fields.indexOf(list))
      return undefined;
    const isTick = (value: string) =>
      (namesake === undefined && (TICKED.test(value) || UNTICKED.test(value))) ||
      choices.named(value) === option;
    return values.every(isTick) ? option : undefined;
  }

  private runLength(list: Field, from: number): number {
    const seen = new Set<string>();
    for (;;) {
      const option = this.optionAt(list, from + seen.size);
      if (option === undefined || seen.has(option)) return seen.size;
      seen.add(option);
    }
  }
}

export function proposeMapping(table: Table, fields: Field[]): string[] {
  const isOurs = isWaybillExport(table.headings);
  const proposal = new Proposal(table, fields, isOurs);
  if (isOurs) {
    proposal.takeExportedUtm();
    proposal.takeExportedVisit();
  } else proposal.takeOptionRuns();
  proposal.takeNamed((heading) => isOurs || !OTHER.test(heading));
  if (!isOurs) {
    proposal.takeLoneOptions();
    proposal.takeOthers();
    proposal.takeNamed((heading) => OTHER.test(heading));
  }
  proposal.takeTheRest();
  return proposal.targets.map((target) => target ?? 'extra');
}
