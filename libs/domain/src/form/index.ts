export { httpUrl } from './addresses';
export { conditionProblems } from './condition-problems';
export { conditionTester, type ConditionFacts } from './conditions';
export * from './definition';
export * from './definition-problems';
export { enginePhrase, type EnginePhrase } from './engine-wording';
export * from './evaluate';
export * from './fields';
export * from './file-checks';
export * from './files';
export * from './format-answer';
export * from './identity';
export * from './identity-claims';
export {
  CARRIED_REDIRECT_NAME,
  comparableName,
  fieldFinder,
  HONEYPOT_NAME,
  honeypotNameProblem,
  IDENTITY_NAME,
  inputName,
  isReservedName,
  KEY_LISTS,
  LANGUAGE_NAME,
} from './input-names';
export { keyFromLabel } from './key-from-label';
export * from './limits';
export * from './moved-from';
export * from './moved-post';
export { parseAnswer } from './parse-answer';
export type { AnswerProblem } from './parsed';
export * from './plain-post';
export * from './posted-redirect';
export * from './prefill';
export type { DefinitionProblem } from './problems';
export * from './public-definition';
export { answerError, readAnswers, type AnswerError, type AnswersResult } from './read-answers';
export * from './respondent-text';
export * from './rule-wording';
export * from './sample-answers';
export * from './scheduler';
export * from './scoring';
export {
  cleanText,
  cleanUtm,
  excerpt,
  folded,
  isLongerThan,
  scalarsIn,
  USUAL_UTM,
  type Scalar,
} from './text';
export { parseDate } from './typed-date';
export { parseNumber, writeNumber } from './typed-number';
export * from './walk-form';
export * from './wording';
export * from './attribution';
export * from './clean-attribution';
export * from './features';
export * from './languages';
export * from './proof-of-work';
export * from './switches';
export * from './theme';
export * from './page-look';
export * from './palettes';
export * from './question-screens';
export * from './translation';
export * from './view-wording';
export * from './images';
export { isRich, plainLabel, type TextPart } from './rich-text';
export * from './language-tags';
export * from './phrases';
export * from './carried-translations';
export { parseWithRules } from './answer-rules';
export { domainsIn } from './domains';
export { loadRuleTools, loadToolsForProblems } from './load-rule-tools';
export * from './other-choice';
export * from './quote-problems';
export * from './unfinished-links';
export { filledParts, quoterOf, textFiller, textOfParts } from './quotes';
export * from './rule-limits';
export * from './rule-tools';
export { writtenTexts } from './written-texts';
export * from './posted-attribution';
export * from './visit-details';
export * from './resume-link';
export { plainFigures, plainText } from './keyboards';
