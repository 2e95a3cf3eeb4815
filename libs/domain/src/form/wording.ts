/** Everything the widget says in its own voice. A form may replace any of it. */
export const DEFAULT_WORDING = {
  next: 'Next',
  back: 'Back',
  submit: 'Submit',
  sending: 'Sending…',
  open: 'Open the form',
  close: 'Close',
  tryAgain: 'Try again',
  startAgain: 'Send another response',
  continue: 'Continue',
  optional: 'Optional',
  choose: 'Choose…',
  clear: 'Clear',
  progress: 'Step {step} of {steps}',
  ratingOf: '{value} of {max}',
  thanks: 'Thank you',
  chooseTime: 'Choose a time to meet.',
  openCalendar: 'Open the calendar',
  booked: 'Your meeting is booked.',
  bookingPending: 'Your meeting is requested, and not confirmed yet.',
  loading: 'Loading the form…',
  loadFailed: 'The form could not be loaded.',
  outdated: 'This form has been updated. Please reload the page.',
  notFound: 'This form is not available.',
  closed: 'This form is no longer taking responses.',
  retrying: 'Not sent yet. Your answers are still here, and we are trying again.',
  sendFailed: 'Your answers could not be sent, but they are still here. Please try again.',
  tooLarge: 'Your answers are too long to send. Please shorten them.',
  signInRequired: 'Please sign in to answer this form.',
  identityInvalid: 'We could not confirm who you are. Your answers are still here. Please sign in again.',
  identityExpired: 'Your sign-in has expired. Your answers are still here. Please reload the page.',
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
  chooseFile: 'Choose a file',
  chooseFiles: 'Choose files',
  takePhoto: 'Take a photo',
  dropFiles: 'or drop or paste here',
  fileLimit: 'One file, up to {size} MB.',
  filesLimit: 'Up to {max} files, {size} MB each.',
  acceptedFiles: 'Accepted: {types}.',
  removeFile: 'Remove',
  uploading: 'Uploading…',
  fileAdded: '“{name}” is uploaded.',
  fileRemoved: '“{name}” is removed.',
  fileRetrying: 'Not uploaded yet. We are trying again.',
  fileNotUploaded: 'This file could not be uploaded.',
  fileUnreadable: 'This file cannot be read. It may be a folder, or have been moved.',
  fileCutOff: 'The upload was interrupted. Please add this file again.',
  fileLeftOut: 'Your answers will be sent without this file.',
  fileUndecided: 'A file is not uploaded. Remove it, or continue without it.',
  tooManyFiles: 'There are too many files. The limit is {max}.',
  fileTooLarge: 'This file is larger than {max} MB.',
  fileType: 'This type of file is not accepted. Use {types}.',
  emptyFile: 'This file is empty.',
  fileGone: '“{name}” is no longer stored. Please add it again.',
  fileNotStored: 'This file cannot be stored just now.',
  invalidFile: 'Add a file here, not text.',
  sendWithoutFile: 'Continue without this file',
  otherFileOrNone: 'Choose another file, or send your answers without it.',
  unclearConsent: 'We could not tell whether “{answer}” means yes. Tick the box if you agree.',
  wrongEncoding:
    'This arrived as “{answer}”, because the page used a character encoding that it did not declare. Please enter it again.',
};

export type Phrase = keyof typeof DEFAULT_WORDING;
export type Wording = Record<Phrase, string>;
export type PhraseValues = Record<string, string | number>;

export function phrase(
  form: { wording?: Partial<Wording> },
  name: Phrase,
  values: PhraseValues = {},
): string {
  const template = form.wording?.[name] || DEFAULT_WORDING[name];
  return template.replace(/\{(\w{1,20})\}/g, (slot, key: string) =>
    Object.hasOwn(values, key) ? String(values[key]) : slot,
  );
}

/** A file's size in the units that its field's limit has: `340 KB`, `2.5 MB`. */
export function sizeText(bytes: number, write: (amount: number) => string = String): string {
  const kilobytes = Math.ceil(bytes / 1024);
  return kilobytes < 1000 ? `${kilobytes} KB` : `${write(Math.round(kilobytes / 102.4) / 10)} MB`;
}

const RIGHT_TO_LEFT = /^(?:ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)(?:-|$)/i;

export function directionOf({ direction, language = '' }: { direction?: string; language?: string }): string {
  return direction ?? (RIGHT_TO_LEFT.test(language) ? 'rtl' : 'ltr');
}
