// Apart from the rest of the wording, so that the SDK's core does not carry what only a view or the server says.

/** What the rules of a form say: about an answer, a file, or a response that is not stored. */
export const RULE_WORDING = {
  thanks: 'Thank you',
  loadFailed: 'The form could not be loaded.',
  outdated: 'This form has been updated. Please reload the page.',
  notFound: 'This form is not available.',
  closed: 'This form is no longer taking responses.',
  retrying: 'Not sent yet. Your answers are still here, and we are trying again.',
  sendFailed: 'Your answers could not be sent, but they are still here. Please try again.',
  tooLarge: 'Your answers are too long to send. Please shorten them.',
  signInRequired: 'Please sign in to answer this form.',
  identityInvalid: 'We could not confirm who you are. Your answers are still here. Please sign in again.',
  identityExpired: 'Your sign-in has expired. Your answers are still here. Please sign in again.',
  identityChanged: 'Someone else has signed in. The earlier answers have been put aside.',
  alreadyResponded: 'You have already answered this form.',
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
  fileUnreadable: 'This file cannot be read. It may be a folder, or have been moved.',
  fileCutOff: 'The upload was interrupted. Please add this file again.',
  fileUndecided: 'A file is not uploaded. Remove it, or continue without it.',
  tooManyFiles: 'There are too many files. The limit is {max}.',
  fileTooLarge: 'This file is larger than {max} MB.',
  fileType: 'This type of file is not accepted. Use {types}.',
  emptyFile: 'This file is empty.',
  fileGone: '“{name}” is no longer stored. Please add it again.',
  invalidFile: 'Add a file here, not text.',
};

export type RulePhrase = keyof typeof RULE_WORDING;
export type PhraseValues = Record<string, string | number>;

export function filled(template: string, values: PhraseValues = {}): string {
  return template.replace(/\{(\w{1,20})\}/g, (slot, key: string) =>
    Object.hasOwn(values, key) ? String(values[key]) : slot,
  );
}

export function rulePhrase(
  form: { wording?: Partial<typeof RULE_WORDING> },
  name: RulePhrase,
  values?: PhraseValues,
): string {
  return filled(form.wording?.[name] || RULE_WORDING[name], values);
}
