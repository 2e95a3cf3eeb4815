import type { Answer } from './definition';
import type { PhraseValues } from './engine-wording';
import type { RulePhrase } from './rule-wording';
import type { Phrase } from './wording';

/** The phrase that tells the respondent what is wrong. */
export interface AnswerProblem<Name extends Phrase = Phrase> {
  problem: Name;
  values?: PhraseValues;
  /** The author's own words, which are said instead. */
  message?: string;
}

/** What some input means, or what is wrong with it. What a browser reads can only have a rule's phrase. */
export type Parsed<Value = Answer, Name extends Phrase = RulePhrase> = { value: Value } | AnswerProblem<Name>;
