import { coreOf } from '../field-types';
import type { Answers, Field, FormDefinition } from './definition';
import { answerFields, answerOf, canBePreset } from './fields';
import { parseAnswer } from './parse-answer';

/** The answers a form starts with: from the page's query string, else each field's default. */
export function prefilledAnswers(
  definition: FormDefinition,
  query: URLSearchParams,
  byKey?: Answers,
): Answers {
  return {
    ...validAnswers(definition, (field) => field.defaultValue),
    ...linkedAnswers(definition, query, byKey),
  };
}

/** The answers that a query string gives, and those that the page gives `byKey`, which outrank them. */
export function linkedAnswers(
  definition: FormDefinition,
  query: URLSearchParams,
  byKey: Answers = {},
): Answers {
  return validAnswers(definition, (field) => {
    const { key, prefill } = field;
    const own = answerOf(byKey, key);
    if (own !== undefined) return own;
    const { format } = coreOf(field);
    const given = prefill === false ? [] : query.getAll(prefill || key).filter(isIntact);
    if (format !== 'email' && format !== 'phone') return given;
    // A query string reads a bare + as a space, and links are rarely encoded with care.
    return given.map((text) => text.replace(/^ (?=\d)|(?!^) (?=\S{1,64}@)/, '+'));
  });
}

/** A link that is not in UTF-8, such as `?name=Jos%E9`, arrives with replacement characters. */
function isIntact(text: string): boolean {
  return !text.includes('\uFFFD');
}

function validAnswers(definition: FormDefinition, textFor: (field: Field) => unknown): Answers {
  const answers: Answers = {};
  for (const field of answerFields(definition)) {
    if (!canBePreset(field)) continue;
    const parsed = parseAnswer(field, textFor(field), definition.language);
    if (parsed && 'value' in parsed) answers[field.key] = parsed.value;
  }
  return answers;
}

/** The campaign tags in a query string. The server cleans them, and cuts what is past its limits. */
export function capturedUtm(query: URLSearchParams): Record<string, string> {
  const tags = [...query].filter(
    ([key, value]) => /^utm_/i.test(key) && value.trim() && isIntact(key + value),
  );
  return Object.fromEntries(tags.map(([key, value]) => [key.toLowerCase(), value]));
}
