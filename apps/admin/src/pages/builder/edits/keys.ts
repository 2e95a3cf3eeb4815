import { keyFromLabel, type AnswerRule, type Field, type FormDefinition } from '@waybill/domain';
import { rulesIn } from '../../../conditions/rules';
import { renameQuotes } from './quotes';

export const STAND_IN_KEY = 'question';

export function allFields({ steps }: Pick<FormDefinition, 'steps'>): Field[] {
  return steps.flatMap((step) => step.fields);
}

export function keysOf(...definitions: FormDefinition[]): Set<string> {
  return new Set(definitions.flatMap(allFields).map(({ key }) => key));
}

/** `wanted`, or that with the first number that makes it new. */
export function unused(wanted: string, taken: ReadonlySet<string>, separator = '_'): string {
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}${separator}${number}`;
  return name;
}

export function keyFrom(label: string): string {
  return keyFromLabel(label, STAND_IN_KEY);
}

/** A new field has a stand-in until it is first given a label. */
export function isStandIn(key: string): boolean {
  return key.replace(/_\d+$/, '') === STAND_IN_KEY;
}

type Part = Pick<FormDefinition, 'steps' | 'outcomes'>;

function rulesAbout(key: string, { steps, outcomes = [] }: Part): AnswerRule[] {
  const logic = steps
    .flatMap((step) => [step, ...step.fields])
    .flatMap(({ showIf, hideIf }) => [showIf, hideIf]);
  return [...logic, ...outcomes.map(({ when }) => when)]
    .flatMap(rulesIn)
    .filter((rule): rule is AnswerRule => rule.type === 'answer' && rule.key === key);
}

/** The conditions and quotes within `part` follow. */
export function renameKey(part: Part, field: Field, key: string): void {
  for (const rule of rulesAbout(field.key, part)) rule.key = key;
  renameQuotes(part, field.key, key);
  field.key = key;
}

/** The form's conditions, and the field's default, follow. */
export function renameOption(definition: FormDefinition, field: Field, index: number, value: string): void {
  const option = field.options?.[index];
  if (!option) return;
  for (const rule of rulesAbout(field.key, definition)) if (rule.value === option.value) rule.value = value;
  if (field.defaultValue === option.value) field.defaultValue = value;
  option.value = value;
}
