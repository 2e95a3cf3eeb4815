import {
  DEFAULT_WORDING,
  FORM_LIMITS,
  TRANSLATION_LIMITS,
  type FieldTranslation,
  type Phrase,
  type Translation,
} from '@waybill/domain';
import { z } from 'zod';
import { key, line, list, paragraph, text } from './definition-parts';

const NO_TAG = 'Use a language tag like "de" or "pt-BR".';

export const languageSchema = z.string().regex(/^[a-z]{2,3}(?:-[a-z\d]{1,8}){0,4}$/i, NO_TAG);

const membersOf = (value: unknown): unknown[] =>
  typeof value === 'object' && value !== null ? Object.values(value) : [];

/** What is past the limit is refused before its members are looked at. */
function atMost<Schema extends z.ZodType>(
  most: number,
  what: string,
  schema: Schema,
  count = (given: unknown) => membersOf(given).length,
) {
  return z.preprocess((given, context) => {
    if (count(given) > most) context.addIssue(`Use at most ${most} ${what}.`);
    return given;
  }, schema);
}

/** Something for each of a form's other languages. */
export function byLanguage<Value extends z.ZodType>(value: Value) {
  const byTag = z.record(languageSchema, value, {
    error: ({ code }) => (code === 'invalid_key' ? NO_TAG : undefined),
  });
  return atMost(TRANSLATION_LIMITS.languages, 'translations', byTag);
}

// Strict, since a text under a misspelt name would be dropped without a word.
const heading = { title: line, description: paragraph };
const endingSchema = z.strictObject({ title: line, message: paragraph, redirectUrl: text(2000) }).partial();

const fieldSchema = z
  .strictObject({
    label: paragraph,
    description: paragraph,
    placeholder: line,
    otherLabel: line,
    minLabel: line,
    maxLabel: line,
    patternMessage: line,
    options: atMost(FORM_LIMITS.options, 'options', z.record(line, line)),
  } satisfies Record<keyof FieldTranslation, z.ZodType>)
  .partial();

const translationSchema = z
  .strictObject({
    ...heading,
    steps: list(z.strictObject(heading).partial(), FORM_LIMITS.steps, 'steps'),
    fields: atMost(FORM_LIMITS.fields, 'fields', z.record(key, fieldSchema)),
    outcomes: atMost(FORM_LIMITS.outcomes, 'outcomes', z.record(key, endingSchema)),
    ending: endingSchema,
    theme: z.strictObject({ logoAlt: text(200) }).partial(),
    wording: z.partialRecord(z.enum(Object.keys(DEFAULT_WORDING) as Phrase[]), line),
    direction: z.enum(['ltr', 'rtl']),
  } satisfies Record<keyof Translation, z.ZodType>)
  .partial();

function optionCount(translations: unknown): number {
  return membersOf(translations)
    .flatMap((translation) => membersOf((translation as Translation | null)?.fields))
    .reduce<number>((sum, field) => sum + membersOf((field as FieldTranslation | null)?.options).length, 0);
}

export const translationsSchema = atMost(
  TRANSLATION_LIMITS.options,
  'translated options, in all languages together',
  byLanguage(translationSchema),
  optionCount,
);
