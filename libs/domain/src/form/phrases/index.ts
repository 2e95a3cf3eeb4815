// Our phrases in other languages than English. They are model-translated, and no native speaker has checked them.
import { answerOf } from '../fields';
import { baseLanguage } from '../language-tags';
import type { Wording } from '../wording';
import { GERMAN } from './de';
import { SPANISH } from './es';
import { FRENCH } from './fr';
import { PORTUGUESE } from './pt';

export const PHRASE_TABLES: Record<string, Wording> = {
  de: GERMAN,
  es: SPANISH,
  fr: FRENCH,
  pt: PORTUGUESE,
};

/** Undefined for English, which needs none, and for a language that we have no phrases in. */
export function ourPhrases(language: string): Wording | undefined {
  return answerOf(PHRASE_TABLES, baseLanguage(language));
}

/** Whether we have phrases in that language, English included. */
export function speaksOurs(language: string): boolean {
  return baseLanguage(language) === 'en' || ourPhrases(language) !== undefined;
}
