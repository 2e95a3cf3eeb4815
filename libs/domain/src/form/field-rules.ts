// Which of a field's rules apply to its type. They go by its core, which is all that a browser has.
import { coreOf } from '../field-types';
import type { Field, FormDefinition } from './definition';
import { takesOther } from './other-choice';

/** Nobody can mend a hidden field's answer, so a rule on it would only lose the lead. */
function typedFormat(field: Field) {
  const { format, hidden } = coreOf(field);
  return hidden ? undefined : format;
}

export function usesLength(field: Field): boolean {
  const isSet = field.minLength !== undefined || field.maxLength !== undefined;
  return isSet && ['line', 'multiline'].includes(typedFormat(field) ?? '');
}

export function usesPattern(field: Field): field is Field & { pattern: string } {
  return Boolean(field.pattern) && (typedFormat(field) ?? 'multiline') !== 'multiline';
}

export function usesFreeMail(field: Field): boolean {
  return Boolean(field.workEmail) && typedFormat(field) === 'email';
}

export function usesDomains(field: Field): boolean {
  const isSet = [field.allowedDomains, field.refusedDomains].some((list) => list?.length);
  return isSet && typedFormat(field) === 'email';
}

export function usesRules(field: Field): boolean {
  return [usesLength, usesPattern, usesFreeMail, usesDomains, takesOther].some((uses) => uses(field));
}

/** A preview may be given a type of field that is newer than its script. */
export function someField({ steps }: FormDefinition, test: (field: Field) => unknown): boolean {
  return steps.some(({ fields }) => fields.some((field) => Boolean(coreOf(field)) && test(field)));
}
