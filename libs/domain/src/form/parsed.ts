import type { Answer } from './definition';
import type { Phrase, PhraseValues } from './wording';

/** What some input means, or the phrase that tells the respondent what is wrong with it. */
export type Parsed<Value = Answer> = { value: Value } | { problem: Phrase; values?: PhraseValues };
