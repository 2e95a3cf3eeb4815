import type { Field, FormDefinition, PublicDefinition, PublicField } from './definition';

/** How a form looks and speaks, without its questions. */
export type Appearance = Pick<FormDefinition, 'theme' | 'wording' | 'language' | 'direction'>;

export function appearanceOf(definition: FormDefinition): Appearance {
  return pick(definition, ['theme', 'wording', 'language', 'direction']);
}

/** What a respondent's browser may see. An allow-list, so that whatever the model gains starts private. */
export function publicDefinition(definition: FormDefinition): PublicDefinition {
  return {
    ...pick(definition, ['title', 'description']),
    ...appearanceOf(definition),
    steps: definition.steps.map((step) => ({
      ...pick(step, ['title', 'description', 'partialSubmit', 'showIf', 'hideIf']),
      fields: step.fields.map(publicField),
    })),
  };
}

/** Names every member, so that the compiler asks whether a new setting is public or left out of `PublicField`. */
function publicField(field: Field): PublicField {
  return {
    key: field.key,
    type: field.type,
    label: field.label,
    required: field.required,
    description: field.description,
    placeholder: field.placeholder,
    autocomplete: field.autocomplete,
    min: field.min,
    max: field.max,
    defaultValue: field.defaultValue,
    prefill: field.prefill,
    maxFiles: field.maxFiles,
    maxMegabytes: field.maxMegabytes,
    accept: field.accept,
    workEmail: field.workEmail,
    allowedDomains: field.allowedDomains,
    refusedDomains: field.refusedDomains,
    minLength: field.minLength,
    maxLength: field.maxLength,
    pattern: field.pattern,
    patternMessage: field.patternMessage,
    other: field.other,
    otherLabel: field.otherLabel,
    minLabel: field.minLabel,
    maxLabel: field.maxLabel,
    halfWidth: field.halfWidth,
    showIf: field.showIf,
    hideIf: field.hideIf,
    options: field.options?.map(({ value, label }) => ({ value, label })),
  } satisfies Record<keyof PublicField, unknown>;
}

function pick<Source, Key extends keyof Source>(source: Source, keys: Key[]): Pick<Source, Key> {
  const present = keys.filter((key) => source[key] !== undefined);
  return Object.fromEntries(present.map((key) => [key, source[key]])) as Pick<Source, Key>;
}
