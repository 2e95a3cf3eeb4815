import {
  ADDRESS_DETAILS,
  CLICK_ID_DETAILS,
  LANGUAGE_DETAIL,
  answerFields,
  asksForLine,
  choicesOf,
  coreOf,
  fileLimitsOf,
  holdsEmail,
  plainLabel,
  type Field,
  type FormDefinition,
  type TextFormat,
} from '@waybill/domain';
import type { Choice } from '../replies/connections';
import { notionOptionFinder } from './notion-options';
import { respondentLabel, respondentPathIn } from './respondent';

/** The text property that holds each page's idempotency key. */
export const NOTION_KEY_PROPERTY = 'Waybill key';

/** The types that a mapping can write to, by the names that Notion shows. */
export const NOTION_TYPES = {
  rich_text: 'Text',
  number: 'Number',
  select: 'Select',
  multi_select: 'Multi-select',
  status: 'Status',
  date: 'Date',
  checkbox: 'Checkbox',
  url: 'URL',
  email: 'Email',
  phone_number: 'Phone',
} as const;
export type NotionType = keyof typeof NOTION_TYPES;

export const isNotionType = (type: string): type is NotionType => Object.hasOwn(NOTION_TYPES, type);

/** An item of the `properties` choices. */
export interface NotionProperty extends Choice {
  /** As Notion's API names it; perhaps one that cannot be written, such as `formula`. */
  type: string;
  options: string[];
}

const ONE_CHOICE: NotionType[] = ['select', 'status', 'multi_select', 'rich_text'];
const ANY_TEXT: NotionType[] = [
  'rich_text',
  'select',
  'multi_select',
  'email',
  'url',
  'phone_number',
  'number',
  'date',
];

const TYPES_FOR_TEXT: Record<TextFormat, NotionType[]> = {
  line: ANY_TEXT,
  multiline: ['rich_text'],
  email: ['email', 'rich_text'],
  phone: ['phone_number', 'rich_text'],
  url: ['url', 'rich_text'],
};

/** The property types that a question can go to. */
function typesFor(field: Field): NotionType[] {
  const { kind, format } = coreOf(field);
  switch (kind) {
    case 'text':
      return TYPES_FOR_TEXT[format];
    case 'number':
      return choicesOf(field) ? ['number', 'select', 'rich_text'] : ['number', 'rich_text'];
    case 'date':
      return ['date', 'rich_text'];
    case 'boolean':
      return ['checkbox', 'select', 'rich_text'];
    case 'choice':
      return ONE_CHOICE;
    case 'choices':
      return ['multi_select', 'rich_text'];
    case 'files':
      return fileLimitsOf(field).maxFiles === 1 ? ['rich_text', 'url'] : ['rich_text'];
    case 'none':
      return [];
  }
}

/** Something in a response that can fill a property. */
export interface NotionSource {
  key: string;
  label: string;
  types: NotionType[];
  /** Every name that it can give a Status property. */
  options?: string[];
}

const TAG: NotionType[] = ['select', 'multi_select', 'rich_text'];

export const NOTION_VISIT_DETAILS: NotionSource[] = [
  { ...LANGUAGE_DETAIL, types: TAG },
  ...ADDRESS_DETAILS.map((detail) => ({ ...detail, types: TYPES_FOR_TEXT.url })),
  ...CLICK_ID_DETAILS.map((detail): NotionSource => ({ ...detail, types: ['rich_text'] })),
];

/** What can be mapped besides the answers. */
export const NOTION_DETAILS: NotionSource[] = [
  { key: 'submittedAt', label: 'Submitted', types: ['date', 'rich_text'] },
  { key: 'score', label: 'Score', types: ['number', 'rich_text'] },
  { key: 'outcome', label: 'Outcome', types: ONE_CHOICE },
  { key: 'form', label: 'Form', types: TAG },
  { key: 'link', label: 'Response link', types: ['url', 'rich_text'] },
  ...['source', 'medium', 'campaign', 'term', 'content'].map((tag) => ({
    key: `utm_${tag}`,
    label: `UTM ${tag}`,
    types: TAG,
  })),
  ...NOTION_VISIT_DETAILS,
];

export function notionQuestions(definition: FormDefinition): NotionSource[] {
  return answerFields(definition).map((field) => ({
    key: field.key,
    label: plainLabel(field.label) || field.key,
    types: typesFor(field),
    options: field.options?.map((option) => option.label || option.value),
  }));
}

/** For those of these keys that are `respondent.PATH`. A trait can have any name, so these have no list. */
export function notionRespondentDetails(keys: string[]): NotionSource[] {
  return [...new Set(keys)].flatMap((key) => {
    const path = respondentPathIn(key);
    if (!path) return [];
    const types: NotionType[] = path === 'email' ? TYPES_FOR_TEXT.email : [...ANY_TEXT, 'checkbox'];
    return { key, label: respondentLabel(path), types: path === 'name' ? TAG : types };
  });
}

export function notionDetails({ outcomes = [] }: FormDefinition, mapped: object = {}): NotionSource[] {
  const options = outcomes.map(({ name }) => name);
  return [
    ...NOTION_DETAILS.map((detail) => (detail.key === 'outcome' ? { ...detail, options } : detail)),
    ...notionRespondentDetails(Object.keys(mapped)),
  ];
}

export const fitsNotionType = (types: NotionType[], type: string) => types.some((each) => each === type);

/** Why the property cannot take the source, if it cannot. */
export function notionMisfit(
  { types, options = [] }: NotionSource,
  property: NotionProperty,
): string | undefined {
  if (!fitsNotionType(types, property.type)) {
    const wanted = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
      types.map((type) => NOTION_TYPES[type]),
    );
    return `“${property.label}” cannot hold this. Choose a property of type ${wanted}.`;
  }
  if (property.type !== 'status') return undefined;
  const existing = notionOptionFinder(property.options);
  const missing = options.find((name) => !existing(name));
  return (
    missing &&
    `“${property.label}” has no status “${missing}”. Add it in Notion, or choose a Select property.`
  );
}

export interface NotionMapping {
  /** The key of the question whose answer names the page. */
  titleField: string | null;
  /** Property IDs, by question key. */
  fields: Record<string, string>;
  /** Property IDs, by the keys of `NOTION_DETAILS` and by `respondent.PATH`. */
  details: Record<string, string>;
}

const comparable = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const TELLING_TYPES: NotionType[] = ['email', 'phone_number'];

/** Pairs by name where the types fit. An email or phone question also takes the only property of its type. */
export function suggestNotionMapping(
  definition: FormDefinition,
  properties: NotionProperty[],
): NotionMapping {
  const free = new Set(properties.filter(({ label }) => label !== NOTION_KEY_PROPERTY));
  const pair = (sources: NotionSource[], suits: (source: NotionSource, to: NotionProperty) => boolean) =>
    sources.flatMap((source) => {
      const [only, ...others] = [...free].filter((property) => suits(source, property));
      return only && others.length === 0 && free.delete(only) ? [[source.key, only.id] as const] : [];
    });
  const sameName = (source: NotionSource, to: NotionProperty) =>
    [source.key, source.label].map(comparable).some((name) => name && name === comparable(to.label)) &&
    !notionMisfit(source, to);

  const questions = notionQuestions(definition);
  const named = new Map(pair(questions, sameName));
  const typed = pair(
    questions.filter(({ key }) => !named.has(key)),
    ({ types }, { type }) => types[0] === type && fitsNotionType(TELLING_TYPES, type),
  );
  const asked = answerFields(definition);
  const title =
    asked.find((field) => asksForLine(field) && /name/i.test(field.key + field.label)) ??
    asked.find(holdsEmail) ??
    asked.find(asksForLine);
  return {
    titleField: title?.key ?? null,
    fields: Object.fromEntries([...named, ...typed]),
    details: Object.fromEntries(pair(notionDetails(definition), sameName)),
  };
}
