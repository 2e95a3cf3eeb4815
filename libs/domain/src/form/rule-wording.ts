/** What the rules say about an answer. A browser is given these with the form, as its `phrases`. */
export const RULE_WORDING = {
  required: 'Please answer this question.',
  consentRequired: 'Please tick this box to continue.',
  invalid: 'This question takes one plain answer.',
  tooLong: 'Use at most {max} characters.',
  invalidEmail: 'Enter an email address, like name@example.com.',
  invalidPhone: 'Enter a phone number, like +1 202 555 0100.',
  invalidUrl: 'Enter a web address, like example.com.',
  invalidNumber: 'Enter a number, like 42 or 3.5.',
  ambiguousNumber: 'This could mean {whole} or {decimal}. Please enter one of those.',
  invalidDate: 'Enter a real date, like 2030-12-31.',
  ambiguousDate: 'Day and month could be either way round. Enter year, month, day, like 2030-12-31.',
  invalidChoice: 'Choose from the listed options.',
  invalidRating: 'Choose a whole number from {min} to {max}.',
  tooLow: 'Enter {min} or more.',
  tooHigh: 'Enter {max} or less.',
  tooFewChoices: 'Choose at least {min}.',
  tooManyChoices: 'Choose at most {max}.',
  fileNotUploaded: 'This file could not be uploaded.',
  fileUndecided: 'A file is not uploaded. Remove it, or continue without it.',
  tooManyFiles: 'There are too many files. The limit is {max}.',
  invalidFile: 'Add a file here, not text.',
};

export type RulePhrase = keyof typeof RULE_WORDING;
