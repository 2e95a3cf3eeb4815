import { filled, type PhraseValues } from './engine-wording';

/** What the widget says about any form. The rest of the wording loads with the feature that says it. */
export const VIEW_WORDING = {
  next: 'Next',
  back: 'Back',
  submit: 'Submit',
  sending: 'Sending…',
  uploading: 'Uploading…',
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
  loading: 'Loading the form…',
};

export type ViewPhrase = keyof typeof VIEW_WORDING;

export function viewPhrase(
  form: { wording?: Partial<typeof VIEW_WORDING> },
  name: ViewPhrase,
  values?: PhraseValues,
): string {
  return filled(form.wording?.[name] || VIEW_WORDING[name], values);
}

const RIGHT_TO_LEFT = /^(?:ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)(?:-|$)/i;

export function directionOf({ direction, language = '' }: { direction?: string; language?: string }): string {
  return direction ?? (RIGHT_TO_LEFT.test(language) ? 'rtl' : 'ltr');
}
