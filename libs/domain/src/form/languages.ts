import type { FormDefinition } from './definition';

/** The form as someone who asked for this language sees it. */
export function inLanguage(definition: FormDefinition, _language?: string | null): FormDefinition {
  return definition;
}

/** The language that a response to this form is recorded in. Undefined for a form without translations. */
export function recordedLanguage(shown: FormDefinition): string | undefined {
  return shown.translations && shown.language;
}
