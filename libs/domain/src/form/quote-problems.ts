import type { Field, FormDefinition } from './definition';
import { isHidden, takesAnswer } from './fields';
import type { DefinitionProblem } from './problems';
import { quotesInOrigin } from './quoted-redirect';
import { QUOTE, writtenParts } from './rich-text';
import { textsInAllLanguages, writtenTexts } from './written-texts';

const fieldsOf = ({ steps }: Pick<FormDefinition, 'steps'>) => steps.flatMap(({ fields }) => fields);

export function keysQuoted(text: string): string[] {
  return text.includes('{{') ? [...text.matchAll(QUOTE)].map(([, key = '']) => key) : [];
}

/** What a text may quote that comes `after` so many fields. A hidden field has its answer from the start. */
export function quotableFields(definition: Pick<FormDefinition, 'steps'>, after = Infinity): Field[] {
  return fieldsOf(definition).filter(
    (field, place) => takesAnswer(field) && (place < after || isHidden(field)),
  );
}

export function quotesInEnding(definition: FormDefinition): boolean {
  return [...writtenTexts(definition)].some(
    ({ path, text }) => path.includes('ending') && keysQuoted(text).length > 0,
  );
}

/** Quotes of the form's own questions that could never be filled. */
export function* quoteProblems(definition: FormDefinition): Generator<DefinitionProblem> {
  const known = new Set(quotableFields(definition).map(({ key }) => key));
  for (const { path, text, after, isAddress } of textsInAllLanguages(definition)) {
    const quoted = keysQuoted(text).filter((key) => known.has(key));
    if (quoted.length === 0) continue;
    const earlier = new Set(quotableFields(definition, after).map(({ key }) => key));
    const later = quoted.find((key) => !earlier.has(key));
    if (later) yield { path, message: `“${later}” must come earlier in the form to be quoted here.` };
    else if (isAddress && quotesInOrigin(text))
      yield { path, message: 'An answer cannot choose the site. Quote it after a “/” or a “?”.' };
    else if (!isAddress && writtenParts(text).some(({ href }) => href?.includes('{{')))
      yield { path, message: 'A link’s address cannot quote an answer. A redirect can.' };
  }
}

/**
 * Quotes of questions that the form does not have. They are shown as they are written, and only the builder objects,
 * since the API has always taken such a text.
 */
export function* unknownQuotes(definition: FormDefinition): Generator<DefinitionProblem> {
  const known = new Set(quotableFields(definition).map(({ key }) => key));
  for (const { path, text } of textsInAllLanguages(definition)) {
    const unknown = keysQuoted(text).find((key) => !known.has(key));
    if (unknown) yield { path, message: `The form has no question with the key “${unknown}” to quote.` };
  }
}

export function withQuotesRenamed(text: string, from: string, to: string): string {
  return text.replace(QUOTE, (written, key: string) =>
    key === from ? written.replace(from, () => to) : written,
  );
}
