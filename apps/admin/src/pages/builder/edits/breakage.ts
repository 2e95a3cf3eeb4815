import {
  answerFields,
  conditionProblems,
  definitionProblems,
  quoteProblems,
  unknownQuotes,
  withGatheredTranslations,
  type Condition,
  type FormDefinition,
  type Step,
} from '@waybill/domain';
import { isOutOfReach } from '../../../conditions/score-bounds';
import { rulesIn } from '../../../conditions/rules';
import { fieldName } from '../../../conditions/words';

/** What a destination needs of its form. */
export interface Dependent {
  label: string;
  condition: Condition | null;
  fieldsUsed: string[];
  /** It names its questions in a template, and not in a mapping. */
  templated?: boolean;
  fieldsUnfit?: (definition: FormDefinition) => string[];
  takesPartials: boolean;
}

export function keysUsedBy({ condition, fieldsUsed }: Dependent): string[] {
  return [...fieldsUsed, ...rulesIn(condition).flatMap((rule) => (rule.type === 'answer' ? [rule.key] : []))];
}

/** The values of a question's options that responses are stored under, or that a destination tests. */
export function settledValues(key: string, live: FormDefinition, destinations: Dependent[]): string[] {
  const published = answerFields(live).find((field) => field.key === key)?.options ?? [];
  const tested = destinations
    .flatMap(({ condition }) => rulesIn(condition))
    .filter((rule) => rule.type === 'answer' && rule.key === key);
  return [...published, ...tested].map(({ value }) => String(value));
}

export function stepName({ title }: Step, index: number): string {
  return title?.trim() || `Step ${index + 1}`;
}

export function asksTooMuch(condition: Condition | null | undefined, definition: FormDefinition): boolean {
  return rulesIn(condition).some((rule) => isOutOfReach(rule, definition));
}

/** What no longer fits the form among its destinations, once for each fault. */
export function brokenDestinations(definition: FormDefinition, destinations: Dependent[]): string[] {
  const keys = new Set(answerFields(definition).map(({ key }) => key));
  const storesPartials = definition.steps.some((step) => step.partialSubmit);
  return destinations.flatMap(({ label, condition, fieldsUsed, templated, fieldsUnfit, takesPartials }) => [
    ...(condition ? conditionProblems(condition, definition) : []).map(() => `the condition of ${label}`),
    ...(asksTooMuch(condition, definition) ? [`the score that ${label} asks for`] : []),
    ...[...fieldsUsed.filter((key) => !keys.has(key)), ...(fieldsUnfit?.(definition) ?? [])].map(
      (key) => `the ${templated ? 'placeholder for' : 'mapping of'} “${key}” in ${label}`,
    ),
    ...(takesPartials && !storesPartials ? [`the partial responses of ${label}`] : []),
  ]);
}

function brokenLogic(definition: FormDefinition): string[] {
  return definitionProblems(definition).flatMap(({ path: [part, index, member, position, setting] }) => {
    const outcome = part === 'outcomes' && definition.outcomes?.[Number(index)];
    if (outcome) return member === 'when' && outcome.when ? [`the outcome “${outcome.name}”`] : [];
    const step = part === 'steps' && definition.steps[Number(index)];
    if (!step || !/^(show|hide)If$/.test(String(member === 'fields' ? setting : member))) return [];
    const field = member === 'fields' && step.fields[Number(position)];
    return [`the logic of “${field ? fieldName(field) : stepName(step, Number(index))}”`];
  });
}

function brokenQuotes(definition: FormDefinition): string[] {
  return [...quoteProblems(definition), ...unknownQuotes(definition)].map(
    () => 'a text that quotes an answer',
  );
}

/** What works in `before` and would not in `after`, each as the object of "This breaks …". */
export function newlyBroken(
  before: FormDefinition,
  after: FormDefinition,
  destinations: Dependent[],
): string[] {
  const broken = (definition: FormDefinition) => [
    ...brokenLogic(definition),
    ...brokenQuotes(withGatheredTranslations(definition)),
    ...(definition.outcomes ?? [])
      .filter(({ when }) => asksTooMuch(when, definition))
      .map(({ name }) => `the score that “${name}” asks for`),
    ...brokenDestinations(definition, destinations),
  ];
  const known = broken(before);
  const added = broken(after).filter((fault) => {
    const index = known.indexOf(fault);
    if (index >= 0) known.splice(index, 1);
    return index < 0;
  });
  return [...new Set(added)];
}

/** "a, b and c", cut short where it would not be read. */
export function inWords(phrases: string[]): string {
  const all = [...new Set(phrases)];
  return new Intl.ListFormat('en-GB').format(
    all.length > 5 ? [...all.slice(0, 4), `${all.length - 4} more`] : all,
  );
}
