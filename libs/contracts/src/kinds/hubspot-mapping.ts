// Which of a form's values may go into which HubSpot property. The server, Settings and the builder all ask.
import {
  answerFields,
  choicesOf,
  coreOf,
  folded,
  parseDate,
  parseNumber,
  type Field,
  type FormDefinition,
} from '@waybill/domain';
import { z } from 'zod';
import type { HubSpotOption, HubSpotProperty, HubSpotPropertyType, HubSpotSettings } from './hubspot';

/** Something that can fill a property. */
export interface HubSpotSource {
  /** Besides text, which holds anything. */
  fits: HubSpotPropertyType[];
  /** Every value that it can have, where that is known. */
  values?: HubSpotOption[];
}

/** A source and the property chosen for it. */
export interface HubSpotPairing {
  /** Where the config has it, such as `fields.company`. */
  path: string;
  property: string;
  /** Absent for a question that the form no longer has. */
  source?: HubSpotSource;
}

const TYPE_NAMES: Record<HubSpotPropertyType, string> = {
  text: 'text',
  number: 'a number',
  date: 'a date',
  datetime: 'a date and time',
  boolean: 'yes or no',
  option: 'one option',
  options: 'options',
};

const EXAMPLES: Partial<Record<HubSpotPropertyType, string>> = {
  number: '1500.5',
  date: '2031-01-31',
  datetime: '2031-01-31T09:00:00Z',
};

const ANY_TYPE = Object.keys(TYPE_NAMES) as HubSpotPropertyType[];
const MOST_VALUES_NAMED = 3;
const YES = { value: 'true', label: 'Yes' };
const NO = { value: 'false', label: 'No' };
const plain = (value: string): HubSpotOption => ({ value, label: value });

export const HUBSPOT_SOURCES = {
  utm: { fits: ['option', 'options'] },
  respondent: { fits: ANY_TYPE },
  score: { fits: ['number'] },
  startsAt: { fits: ['datetime', 'date'] },
  bookedAt: { fits: ['datetime', 'date'] },
  status: { fits: ['option'], values: ['Booked', 'Cancelled'].map(plain) },
} satisfies Record<string, HubSpotSource>;

export function outcomeSource({ outcomes = [] }: FormDefinition): HubSpotSource {
  return { fits: ['option', 'options'], values: outcomes.map(({ name }) => plain(name)) };
}

/** An address or a click ID is never one of a list. */
export function visitSource(key: string): HubSpotSource {
  return { fits: key === 'language' ? ['option', 'options'] : [] };
}

export function questionSource(field: Field): HubSpotSource {
  const { kind, hidden } = coreOf(field);
  const values = choicesOf(field);
  switch (kind) {
    case 'text':
      return { fits: hidden ? ANY_TYPE : [] };
    case 'number':
      return { fits: values ? ['number', 'option'] : ['number'], values };
    // A day put into a date and time would be the day before for everyone west of Greenwich.
    case 'date':
      return { fits: ['date'] };
    case 'boolean':
      return { fits: ['boolean', 'option'], values: [YES] };
    case 'choice':
      return { fits: ['option', 'options', 'number', 'boolean'], values };
    case 'choices':
      return { fits: ['options'], values };
    case 'files':
    case 'none':
      return { fits: [] };
  }
}

export function mayHoldAddress(field: Field): boolean {
  const { format } = coreOf(field);
  return format === 'email' || format === 'line';
}

export function fitsType({ fits }: HubSpotSource, { type }: HubSpotProperty): boolean {
  return type === 'text' || fits.includes(type);
}

export function optionsOfProperty({ type, options }: HubSpotProperty): HubSpotOption[] | null {
  return type === 'boolean' ? [YES, NO] : options;
}

/** Reads a number or a day as people type it. */
function inFormat(text: string, type: HubSpotPropertyType): string | undefined {
  if (type === 'datetime') return z.iso.datetime({ offset: true }).safeParse(text).data;
  if (type !== 'number' && type !== 'date') return text;
  const parsed = type === 'number' ? parseNumber(text) : parseDate(text);
  return 'value' in parsed ? String(parsed.value) : undefined;
}

/** One value as the property stores it, or undefined when it cannot. An option is found by value or by label. */
export function storedValue({ value, label }: HubSpotOption, property: HubSpotProperty): string | undefined {
  if (property.type === 'text') return label || value;
  const options = optionsOfProperty(property);
  if (!options) return inFormat(value, property.type) ?? inFormat(label, property.type);
  // A label goes before a value, since "1" in the form and "1" in HubSpot need not mean the same.
  const alike = (wanted: string, side: keyof HubSpotOption) =>
    options.find((each) => each[side] === wanted) ??
    options.find((each) => folded(each[side]) === folded(wanted));
  return (alike(label, 'label') ?? alike(value, 'value') ?? alike(label, 'value') ?? alike(value, 'label'))
    ?.value;
}

/** Why the source cannot go into the property, if it cannot. */
export function misfit(source: HubSpotSource, property: HubSpotProperty): string | undefined {
  const holds = `“${property.label}” holds ${TYPE_NAMES[property.type]}`;
  if (!fitsType(source, property)) return `${holds}, which this is not. Choose another property.`;
  const strays = source.values?.filter((each) => storedValue(each, property) === undefined) ?? [];
  if (strays.length === 0) return undefined;
  const named = strays.slice(0, MOST_VALUES_NAMED).map(({ value, label }) => `“${label || value}”`);
  if (strays.length > named.length) named.push(`${strays.length - named.length} more`);
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(named);
  if (property.options)
    return `“${property.label}” has no option ${list}. Use the same names here and in HubSpot.`;
  const example = EXAMPLES[property.type];
  return `${holds}${example ? `, such as ${example}` : ''}, not ${list}.`;
}

/** The values in a text. Only a property with several options reads `;` as a separator. */
export function valuesIn(text: string, property: HubSpotProperty | undefined): HubSpotOption[] {
  const parts = property?.type === 'options' ? text.split(';') : [text];
  return parts.flatMap((part) => (part.trim() ? plain(part.trim()) : []));
}

export function pairingsOf(
  settings: HubSpotSettings,
  definition: FormDefinition,
  properties: HubSpotProperty[],
): HubSpotPairing[] {
  const fields = new Map(answerFields(definition).map((field) => [field.key, questionSource(field)]));
  const pair = (path: string, property: string | null, source?: HubSpotSource) =>
    property === null ? [] : [{ path, property, source }];
  const fixed = (name: string, text: string): HubSpotSource => ({
    fits: ANY_TYPE,
    values: valuesIn(
      text,
      properties.find(({ id }) => id === name),
    ),
  });
  return [
    ...Object.entries(settings.fields).map(([key, name]) => pair(`fields.${key}`, name, fields.get(key))),
    ...Object.entries(settings.utm).map(([tag, name]) => pair(`utm.${tag}`, name, HUBSPOT_SOURCES.utm)),
    ...Object.entries(settings.respondent ?? {}).map(([path, name]) =>
      pair(`respondent.${path}`, name, HUBSPOT_SOURCES.respondent),
    ),
    ...Object.entries(settings.attribution ?? {}).map(([key, name]) =>
      pair(`attribution.${key}`, name, visitSource(key)),
    ),
    pair('scoreProperty', settings.scoreProperty, HUBSPOT_SOURCES.score),
    pair('outcomeProperty', settings.outcomeProperty, outcomeSource(definition)),
    ...Object.entries(settings.staticProperties).map(([name, text]) =>
      pair(`staticProperties.${name}`, name, fixed(name, text)),
    ),
    ...(['startsAt', 'bookedAt', 'status'] as const).map((fact) =>
      pair(`booking.${fact}`, settings.booking[fact], HUBSPOT_SOURCES[fact]),
    ),
  ].flat();
}
