// A browser needs only this one, and a bundler cannot take it out of the object.
export const ANSWER_LENGTH = 100_000;

export const FORM_LIMITS = {
  fields: 200,
  steps: 200,
  options: 1000,
  outcomes: 50,
  /** How many groups deep a condition may nest. */
  conditionDepth: 3,
  conditionsInGroup: 50,
  keyLength: 100,
  answerLength: ANSWER_LENGTH,
  inputNames: 20,
  filesInField: 20,
  fileMegabytes: 1024,
  acceptedTypes: 50,
  undeclaredAnswers: 50,
  utmEntries: 20,
  utmValueLength: 500,
  honeypotLength: 2000,
  /** How much of a posted value an error quotes. */
  quoteLength: 2000,
} as const;
