import type { FormDefinition } from './definition';
import { answerFields } from './fields';
import {
  comparableName,
  fieldFinder,
  HONEYPOT_NAME,
  IDENTITY_NAME,
  inputName,
  KEY_LISTS,
  LANGUAGE_NAME,
} from './input-names';
import { recordedLanguage } from './languages';
import { FORM_LIMITS } from './limits';
import { withNestedAnswers } from './nested-answers';
import { withOptionValues } from './posted-labels';
import { settleValues, Undecodable } from './posted-values';
import { answerError, type AnswerError } from './read-answers';
import { cleanText, folded, isScalar, scalarsIn } from './text';

export { Undecodable };

export interface PlainPost {
  /** A list where a name was repeated. */
  answers: Record<string, unknown>;
  utm: Record<string, unknown>;
  honeypot: string;
  /** Only for a form with translations: the one that the post was read in. */
  language?: string;
  attribution?: Record<string, unknown>;
  /** The signed token, if the post has one. */
  identity?: string;
  /** The keys of the questions whose answers are kept even where logic hides them. */
  shown: string[];
  /** The answers that could be read only by guessing. A post that has any is refused. */
  errors: AnswerError[];
}

/** What a trap of the page's own caught. A script sends an unticked or untouched one as `false` or `undefined`. */
export function trapText(value: unknown): string {
  return scalarsIn(value instanceof Undecodable ? value.escaped : value)
    .filter((text) => !/^(?:false|off|0|null|undefined)$/.test(folded(text)))
    .join('');
}

/**
 * Sorts the names and values of an HTML form post, or of flat JSON, into answers, UTM tags, the honeypot and the
 * identity, and settles what depends on the kind of input that sent them. The form is as `inLanguage` gives it.
 * `pageLanguages` are those that the page may be written in, where the post names none.
 */
export function readPlainPost(
  definition: FormDefinition,
  entries: Iterable<[string, unknown]>,
  format: 'html' | 'json' = 'html',
  pageLanguages?: string[],
): PlainPost {
  const fieldNamed = fieldFinder(definition);
  const posted = new Map<string, unknown[]>();
  const lists = new Map<string, Set<string>>(Object.values(KEY_LISTS).map((name) => [name, new Set()]));
  const utm = new Map<string, unknown>();
  const trapName = comparableName(definition.honeypotName ?? '');
  const language = recordedLanguage(definition);
  let honeypot = '';
  let identity: string | undefined;

  for (const [written, value] of withNestedAnswers(definition, entries)) {
    const name = inputName(written);
    const key = fieldNamed(name)?.key;
    const list = lists.get(name);
    // Nobody can be asked again for the honeypot or a tag, and the escaped bytes lose nothing.
    const asPosted = value instanceof Undecodable ? value.escaped : value;
    if (list) {
      for (const listed of keysIn(asPosted)) list.add(listed);
    } else if (name === HONEYPOT_NAME) {
      if (asPosted && isScalar(asPosted)) honeypot += String(asPosted);
    } else if (!key && folded(name) === IDENTITY_NAME) {
      // What is not text is refused as a token, rather than taken for none.
      const token = typeof asPosted === 'string' ? asPosted.trim() : asPosted && JSON.stringify(asPosted);
      if (typeof token === 'string' && token) identity = token;
    } else if (!key && trapName && folded(name) === trapName) {
      honeypot += trapText(value);
    } else if (!key && /^utm_/i.test(name)) {
      if (asPosted) utm.set(name.toLowerCase(), asPosted);
    } else if (key || !language || folded(name) !== LANGUAGE_NAME) {
      const values = posted.get(key ?? name) ?? [];
      values.push(value);
      posted.set(key ?? name, values);
    }
  }

  const isListed = (name: string, key: string) => lists.get(name)?.has(folded(key));
  const errors: AnswerError[] = [];
  const answers = [...posted].map(([key, given]) => {
    const isTyped = format === 'json' || isListed(KEY_LISTS.typed, key);
    const input = isListed(KEY_LISTS.numeric, key) ? 'number' : isTyped ? 'text' : undefined;
    const field = fieldNamed(key);
    const source = { field, language: definition.language, pageLanguages, input } as const;
    const settled = settleValues(withOptionValues(definition, field, given), source);
    if ('problem' in settled)
      errors.push(answerError(definition, cleanText(key), settled.problem, settled.values));
    // Of a list, what could be decoded stays ticked when the question is asked again.
    const values =
      'value' in settled ? settled.value : given.filter((value) => !(value instanceof Undecodable));
    return [key, values.length > 1 ? values : values[0]] as const;
  });
  return {
    answers: Object.fromEntries(answers),
    utm: Object.fromEntries(utm),
    honeypot,
    ...(language && { language }),
    ...(identity && { identity }),
    shown: answerFields(definition).flatMap(({ key }) => (isListed(KEY_LISTS.shown, key) ? key : [])),
    errors,
  };
}

function keysIn(value: unknown): string[] {
  return scalarsIn(value).flatMap((list) => folded(list).split(/[\s,]+/, FORM_LIMITS.fields + 1));
}
