import { detailsOf } from '../field-types';
import { httpUrl } from './addresses';
import { conditionProblems } from './condition-problems';
import type { ChoiceOption, Conditional, Ending, Field, FormDefinition, Scheduler } from './definition';
import { answerFields, hasOptions, takesAnswer } from './fields';
import { inputNameProblems } from './input-names';
import { FORM_LIMITS } from './limits';
import { parseAnswer } from './parse-answer';
import { orderProblems, problemAt, under, type DefinitionProblem } from './problems';
import { quoteProblems } from './quote-problems';
import { ruleProblems } from './rule-problems';
import { schedulerAt, SCHEDULERS, schedulerUrl } from './scheduler';
import { folded } from './text';
import { translationProblems } from './translation-problems';

// Not all digits: an object lists such keys first, which would break the order of answers.
const KEY = /^(?!\d+$)[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u;

type Problems = Generator<DefinitionProblem>;

type OptionsCheck = (options: ChoiceOption[]) => DefinitionProblem[];

/**
 * Everything that stops a well-shaped draft from being published. Options are most of the work in a large form, so a
 * caller that has checked each list beforehand can answer for them in `ofOptions`.
 */
export function definitionProblems(
  definition: FormDefinition,
  ofOptions: OptionsCheck = optionProblems,
): DefinitionProblem[] {
  // The checks below look fields up by key, so they run only on a form of bounded size.
  const tooLarge = definitionSizeProblems(definition);
  if (tooLarge.length > 0) return tooLarge;
  return [
    ...stepProblems(definition, ofOptions),
    ...ruleProblems(definition),
    ...quoteProblems(definition),
    ...inputNameProblems(definition),
    ...outcomeProblems(definition),
    ...under(['ending'], endingProblems(definition.ending)),
    ...translationProblems(definition),
  ];
}

export function definitionSizeProblems({ steps }: FormDefinition): DefinitionProblem[] {
  const count = steps.reduce((sum, step) => sum + step.fields.length, 0);
  return count > FORM_LIMITS.fields
    ? problemAt('steps', `A form may have at most ${FORM_LIMITS.fields} fields; this one has ${count}.`)
    : [];
}

function* stepProblems(definition: FormDefinition, ofOptions: OptionsCheck): Problems {
  if (definition.steps.length === 0) yield* problemAt('steps', 'Add a step with at least one field.');
  const earlier: Field[] = [];
  const isRepeated = repeatDetector();

  function logicProblems(owner: Conditional): DefinitionProblem[] {
    return (['showIf', 'hideIf'] as const).flatMap((name) =>
      owner[name]
        ? under([name], conditionProblems(owner[name], definition, { fields: earlier, rules: ['answer'] }))
        : [],
    );
  }

  for (const [stepIndex, step] of definition.steps.entries()) {
    const empty = step.fields.length === 0 ? problemAt('fields', 'Add a field, or remove this step.') : [];
    yield* under(['steps', stepIndex], [...empty, ...logicProblems(step)]);
    for (const [index, field] of step.fields.entries()) {
      const repeated = isRepeated(field.key)
        ? problemAt('key', `Another field has the key "${field.key}".`)
        : [];
      yield* under(
        ['steps', stepIndex, 'fields', index],
        [...repeated, ...fieldProblems(field, ofOptions, definition.language), ...logicProblems(field)],
      );
      if (takesAnswer(field)) earlier.push(field);
    }
  }
}

function* fieldProblems(field: Field, ofOptions: OptionsCheck, language?: string): Problems {
  if (!KEY.test(field.key)) {
    yield* problemAt('key', 'Start with a letter, then use letters, digits, "_", "-" or ".".');
  }
  if (!field.label.trim()) yield* problemAt('label', 'Enter a label.');
  if (hasOptions(field)) yield* ofOptions(field.options ?? []);
  yield* detailsOf(field).problems(field);
  for (const [index, range] of (field.ranges ?? []).entries())
    yield* under(['ranges', index], orderProblems(range));
  const fallback = parseAnswer(field, field.defaultValue, language);
  if (fallback && 'problem' in fallback) yield* problemAt('defaultValue', 'This is not a possible answer.');
}

export function optionProblems(options: ChoiceOption[]): DefinitionProblem[] {
  if (options.length === 0) return problemAt('options', 'Add an option.');
  const isRepeated = repeatDetector();
  const problems: DefinitionProblem[] = [];
  for (const [index, { value, label }] of options.entries()) {
    const at = (member: string, message: string) =>
      problems.push({ path: ['options', index, member], message });
    if (!label.trim()) at('label', 'Enter a label.');
    if (!value.trim()) at('value', 'Enter a value.');
    else if (isRepeated(folded(value))) at('value', `Another option has the value "${value}".`);
  }
  return problems;
}

function* outcomeProblems(definition: FormDefinition): Problems {
  const outcomes = definition.outcomes ?? [];
  const fields = answerFields(definition);
  const [isRepeatedId, isRepeatedName] = [repeatDetector(), repeatDetector()];
  for (const [index, { id, name, when, ending }] of outcomes.entries()) {
    const at = (member: string, message: string) => ({ path: ['outcomes', index, member], message });
    if (!id) yield at('id', 'Enter an id.');
    else if (isRepeatedId(id)) yield at('id', `Another outcome has the id "${id}".`);
    if (!name.trim()) yield at('name', 'Enter a name.');
    else if (isRepeatedName(folded(name))) yield at('name', `Another outcome is named "${name}".`);
    if (when) {
      yield* under(
        ['outcomes', index, 'when'],
        conditionProblems(when, definition, { fields, rules: ['answer', 'score'] }),
      );
    } else if (index < outcomes.length - 1) {
      yield at('when', 'An outcome without a condition takes everyone, so it must come last.');
    }
    yield* under(['outcomes', index, 'ending'], endingProblems(ending));
  }
}

function endingProblems({ redirectUrl, scheduler }: Partial<Ending> = {}): DefinitionProblem[] {
  const redirect =
    redirectUrl && !httpUrl(redirectUrl)
      ? problemAt('redirectUrl', 'Enter a whole address that starts with https:// or http://.')
      : [];
  return [...redirect, ...under(['scheduler'], scheduler ? schedulerProblems(scheduler) : [])];
}

function schedulerProblems({ provider, url }: Scheduler): DefinitionProblem[] {
  const { title } = SCHEDULERS[provider];
  const link = schedulerUrl(url);
  if (!link || link.pathname === '/')
    return problemAt('url', `Enter the whole link to your ${title} booking page, starting with https://.`);
  const owner = schedulerAt(link);
  if (owner && owner !== provider)
    return problemAt('url', `This link is for ${SCHEDULERS[owner].title}, not ${title}.`);
  return owner && link.protocol !== 'https:' ? problemAt('url', 'Start the link with https://.') : [];
}

function repeatDetector(): (name: string) => boolean {
  const seen = new Set<string>();
  return (name) => seen.size === seen.add(name).size;
}
