import { COLUMN_ROLES, Refusal, type ColumnRole, type ImportColumn } from '@waybill/contracts';
import {
  cleanText,
  coreOf,
  FORM_LIMITS,
  hasOptions,
  plainLabel,
  takesFiles,
  takesOther,
  type Field,
} from '@waybill/domain';
import { Choices } from './choices';
import { isWaybillExport, OTHER, partAfter } from './headings';
import { proposeMapping } from './propose-mapping';
import type { TableStart } from './table-start';
import { VISIT_TARGETS } from './visit-columns';
import { quoted, shortened } from './wording';

export interface Column {
  index: number;
  heading: string;
  target: string;
  role: ColumnRole | 'answer' | 'utm' | 'attribution';
  field?: Field;
  choices?: Choices;
  /** For a column that says whether one option was ticked. */
  option?: string;
  /** It holds what was typed for the field's own "Other". */
  isOther?: boolean;
  /** It is of our own export, which writes that text after the options. */
  endsWithOther?: boolean;
  /** For what is written beside "Other": the option that this shows to have been chosen. */
  implies?: { field: Field; option: string };
  /** The undeclared key for its text, where no field takes that. */
  extraKey: string;
}

const refuse = (message: string) => Refusal.invalidField('mapping', message);
const isRole = (target: string): target is ColumnRole => (COLUMN_ROLES as readonly string[]).includes(target);

function roleOf(target: string): Column['role'] {
  if (isRole(target)) return target;
  return VISIT_TARGETS.has(target) ? 'attribution' : 'utm';
}

function indexNamed(name: string, headings: string[]): number {
  if (/^[1-9]\d*$/.test(name) && Number(name) <= headings.length) return Number(name) - 1;
  const index = headings.indexOf(name.trim());
  if (index < 0)
    throw refuse(`The file has no column ${quoted(name)}. Its columns are 1 to ${headings.length}.`);
  if (index !== headings.lastIndexOf(name.trim()))
    throw refuse(`Several columns are headed ${quoted(name)}. Name the one you mean by its number.`);
  return index;
}

/** The proposal with the caller's changes. A column whose proposed target is given to another is kept as an extra. */
function targetsOf(table: TableStart, fields: Map<string, Field>, mapping: Record<string, string>): string[] {
  const targets = proposeMapping(table, [...fields.values()]);
  const chosen = new Map<string, number>();
  for (const [name, given] of Object.entries(mapping)) {
    const index = indexNamed(name, table.headings);
    const target = !isRole(given) && fields.has(`answers.${given}`) ? `answers.${given}` : given;
    const field = fields.get(target);
    if (!field && !isRole(target) && !VISIT_TARGETS.has(target) && !/^utm\..{1,100}$/.test(target))
      throw refuse(
        `${quoted(given)} is neither a field of the published form nor one of ${COLUMN_ROLES.join(', ')}.`,
      );
    const takesSeveral = field ? coreOf(field).kind === 'choices' : ['extra', 'skip'].includes(target);
    // The column of what was typed for "Other" belongs with the one before it.
    const holdsOther = (place: number) =>
      field && takesOther(field) && OTHER.test(table.headings[place] ?? '');
    if (!takesSeveral && !(holdsOther(index) && targets[index - 1] === target)) {
      const rival = chosen.get(target);
      if (rival !== undefined && rival !== index)
        throw refuse(
          `Columns ${rival + 1} and ${index + 1} both go to ${quoted(plainLabel(field?.label ?? '') || target)}. Choose one.`,
        );
      for (const [other, each] of targets.entries())
        if (each === target && !(other === index + 1 && holdsOther(other))) targets[other] = 'extra';
      chosen.set(target, index);
    }
    targets[index] = target;
  }
  return targets;
}

/** Makes keys for undeclared answers, each unlike the others and the fields'. */
function keyMaker(fields: Field[]): (name: string, suffix?: string) => string {
  const taken = new Set(['__proto__', ...fields.map(({ key }) => key)]);
  return (name, suffix = '') => {
    for (let copy = 1; ; copy++) {
      const ending = copy > 1 ? `${suffix} (${copy})` : suffix;
      const key =
        cleanText(
          name
            .replace(/\s+/g, ' ')
            .slice(0, FORM_LIMITS.keyLength - ending.length)
            .replace(/\p{Cs}$/u, ''),
        ).trim() + ending;
      if (taken.has(key)) continue;
      taken.add(key);
      return key;
    }
  };
}

export function planColumns(
  table: TableStart,
  fields: Field[],
  mapping: Record<string, string> = {},
): Column[] {
  const byTarget = new Map(fields.map((field) => [`answers.${field.key}`, field]));
  const targets = targetsOf(table, byTarget, mapping);
  const choicesOf = new Map(fields.filter(hasOptions).map((field) => [field, new Choices(field)]));
  const isOurs = isWaybillExport(table.headings);
  const newKey = keyMaker(fields);

  /** The choice question before a column that is headed "Other". */
  function questionOf(heading: string, index: number): Field | undefined {
    const asked = byTarget.get(targets[index - 1] ?? '');
    return !isOurs && OTHER.test(heading) && asked && hasOptions(asked) ? asked : undefined;
  }

  function extraKey(heading: string, index: number, field?: Field): string {
    const asked = questionOf(heading, index);
    if (asked) return newKey(plainLabel(asked.label), ' (Other)');
    if (field)
      return newKey(plainLabel(field.label) || field.key, takesFiles(field) ? ' (links)' : ' (as imported)');
    // Our export writes an undeclared key twice where a question has the same words.
    const half = heading.slice(0, (heading.length - 3) / 2);
    return newKey((isOurs && partAfter(heading, half) === half ? half : heading) || `Column ${index + 1}`);
  }

  // These choose first, so that "CV (links)" in our own export keeps its name beside the column "CV".
  const keysOfExtras = table.headings.map((heading, index) =>
    targets[index] === 'extra' || VISIT_TARGETS.has(targets[index] ?? '') ? extraKey(heading, index) : '',
  );

  return table.headings.map((heading, index) => {
    const target = targets[index] ?? 'extra';
    const field = byTarget.get(target);
    const choices = field && choicesOf.get(field);
    const mayBeOption =
      field && coreOf(field).kind === 'choices' && heading !== plainLabel(field.label) && !isOurs;
    const asked = questionOf(heading, index);
    const other = asked && choicesOf.get(asked)?.named(heading);
    return {
      index,
      heading,
      target,
      role: field ? 'answer' : roleOf(target),
      field,
      choices,
      option: mayBeOption ? choices?.ofColumn(heading) : undefined,
      isOther: field && field === asked && takesOther(field) && other === undefined,
      endsWithOther: isOurs && field && takesOther(field),
      implies: asked && other ? { field: asked, option: other } : undefined,
      extraKey: field ? extraKey(heading, index, field) : (keysOfExtras[index] ?? ''),
    };
  });
}

export function holdsTime({ role }: Column): boolean {
  return role === 'createdAt' || role === 'submittedAt';
}

const SAMPLES = 3;

export function presentColumns(columns: Column[], { sample }: TableStart): ImportColumn[] {
  return columns.map(({ index, heading, target }) => ({
    number: index + 1,
    heading,
    target,
    samples: [...new Set(sample.flatMap(({ cells }) => cells[index] || []))].slice(0, SAMPLES).map(shortened),
  }));
}

/** So that no column goes anywhere unexpected without a word. */
export function notesOn(columns: Column[], { headingRow }: TableStart): string[] {
  function note(words: string, isMeant: (column: Column) => boolean | undefined): string[] {
    const headings = columns
      .filter((column) => column.heading && isMeant(column))
      .map(({ heading }) => quoted(heading));
    const more = headings.length > 10 ? ` and ${headings.length - 10} more` : '';
    return headings.length > 0 ? [`${words}: ${headings.slice(0, 10).join(', ')}${more}.`] : [];
  }
  return [
    ...(headingRow > 1 ? [`The headings are in row ${headingRow}. What is above them is left out.`] : []),
    ...(columns.some(holdsTime)
      ? []
      : ['No column holds the date of the responses, so they get the time of the import.']),
    ...note('Kept as extra answers, outside the fields of the form', ({ role }) => role === 'extra'),
    ...note(
      'Kept as links in an extra answer, since files are not fetched',
      ({ field }) => field && takesFiles(field),
    ),
    ...note('Left out', ({ role }) => role === 'skip'),
  ];
}
