import type { RulePhrase } from './rule-wording';

/** What the engine must be able to say even when no form has loaded. */
export const ENGINE_WORDING = {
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
};

export type EnginePhrase = keyof typeof ENGINE_WORDING | RulePhrase;
export type PhraseValues = Record<string, string | number>;

export function filled(template: string, values: PhraseValues = {}): string {
  return template.replace(/\{(\w{1,20})\}/g, (slot, key: string) =>
    Object.hasOwn(values, key) ? String(values[key]) : slot,
  );
}

export function enginePhrase(
  form: Partial<Record<'wording' | 'phrases', Partial<Record<EnginePhrase, string>>>>,
  name: EnginePhrase,
  values?: PhraseValues,
): string {
  return filled(form.wording?.[name] || { ...ENGINE_WORDING, ...form.phrases }[name] || name, values);
}
