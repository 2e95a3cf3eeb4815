import { coreOf, detailsOf, type FieldSetting } from '../field-types';
import type { Answer, ChoiceOption, Field, FormDefinition } from './definition';

type Typed = Pick<Field, 'type'>;

export function takesAnswer(field: Typed): boolean {
  return coreOf(field).kind !== 'none';
}

export function isHidden(field: Typed): boolean {
  return !!coreOf(field).hidden;
}

export function holdsEmail(field: Typed): boolean {
  return coreOf(field).format === 'email';
}

export function takesFiles(field: Typed): boolean {
  return coreOf(field).kind === 'files';
}

/** Whether the respondent types one line of free text into it, such as a name. */
export function asksForLine(field: Typed): boolean {
  return coreOf(field).format === 'line' && !isHidden(field);
}

/** Whether the respondent types a number into it, which is then read by the form's language. */
export function asksForNumber(field: Typed): boolean {
  return coreOf(field).kind === 'number' && !detailsOf(field).choices;
}

/** Whether its type uses that setting. A field may hold others, which are stored and ignored. */
export function hasSetting(field: Typed, setting: FieldSetting): boolean {
  return detailsOf(field).settings.includes(setting);
}

/** Nobody can fill in a hidden field, so requiring it would only lose the lead. */
export function canBeRequired(field: Typed): boolean {
  return takesAnswer(field) && !isHidden(field);
}

/** Whether a default or a link can answer it. Only the respondent's own hand gives a consent or a file. */
export function canBePreset(field: Typed): boolean {
  return !['boolean', 'files', 'none'].includes(coreOf(field).kind);
}

export function hasOptions(field: Typed): boolean {
  return coreOf(field).kind.startsWith('choice');
}

/** Every answer that it can have, unless its answers are free. */
export function choicesOf(field: Field): ChoiceOption[] | undefined {
  return detailsOf(field).choices?.(field);
}

/** The fields that carry an answer, in the form's order. */
export function answerFields(definition: Pick<FormDefinition, 'steps'>): Field[] {
  return definition.steps.flatMap((step) => step.fields.filter(takesAnswer));
}

/** Ignores what every object inherits, such as `constructor`. */
export function answerOf<Value>(answers: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(answers, key) ? answers[key] : undefined;
}

/** An unticked consent is stored as `false`, but is no answer. */
export function isAnswered(answer: Answer | undefined): answer is Exclude<Answer, false> {
  return answer !== undefined && answer !== false;
}
