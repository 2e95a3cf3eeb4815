import type { FormDefinition } from './definition';
import { answerOf } from './fields';
import { bestLanguage, isTranslated, languagesOf, ownLanguage } from './language-tags';
import { ourPhrases } from './phrases';
import { translated } from './translate';

/** A form can be megabytes, and intake asks for every submission. What is not translated is shared with the original. */
const shownForms = new WeakMap<FormDefinition, Map<string, FormDefinition>>();
const originals = new WeakMap<FormDefinition, FormDefinition>();

/**
 * The form as someone sees it who asked for this language, or for these, best first. Without a match it is in its own.
 * Its `wording` has our phrases in that language. The result is remembered, so the form must not change afterwards.
 */
export function inLanguage(
  given: FormDefinition,
  wanted?: string | readonly string[] | null,
): FormDefinition {
  const definition = originalOf(given);
  const asked = wanted && isTranslated(definition) ? [wanted].flat() : [];
  const language = bestLanguage(languagesOf(definition), asked) ?? ownLanguage(definition);
  const known = shownForms.get(definition) ?? new Map<string, FormDefinition>();
  let shown = known.get(language);
  if (!shown) {
    const translation = answerOf(definition.translations ?? {}, language);
    shown = translation ? translated(definition, language, translation) : inOwnLanguage(definition);
    shownForms.set(definition, known.set(language, shown));
    originals.set(shown, definition);
  }
  return shown;
}

function inOwnLanguage(definition: FormDefinition): FormDefinition {
  const language = ownLanguage(definition);
  const phrases = ourPhrases(language);
  if (!phrases && !isTranslated(definition)) return definition;
  const own = Object.entries(definition.wording ?? {}).filter(([, text]) => text);
  return { ...definition, language, ...(phrases && { wording: { ...phrases, ...Object.fromEntries(own) } }) };
}

/** The form as it was written, of which `inLanguage` made this one. */
export function originalOf(shown: FormDefinition): FormDefinition {
  return originals.get(shown) ?? shown;
}

/** The language that a response to this form is recorded in. Undefined for a form without translations. */
export function recordedLanguage(shown: FormDefinition): string | undefined {
  return isTranslated(shown) ? shown.language : undefined;
}
