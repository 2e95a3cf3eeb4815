import { conditionProblems, problemAt, under, type DefinitionProblem } from './condition-problems';
import type { Conditional, Ending, Field, FormDefinition, Scheduler } from './definition';
import { answerFields, hasOptions, ratingScale } from './fields';
import { FORM_LIMITS } from './limits';
import { parseAnswer } from './parse-answer';
import { schedulerAt, SCHEDULERS, schedulerUrl } from './scheduler';
import { folded } from './text';
import { httpUrl } from './typed-input';

// Not all digits: an object lists such keys first, which would break the order of answers.
const KEY = /^(?!\d+$)[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u;

type Problems = Generator<DefinitionProblem>;

/** Everything that stops a well-shaped draft from being published. */
export function definitionProblems(definition: FormDefinition): DefinitionProblem[] {
  // The checks below look fields up by key, so they run only on a form of bounded size.
  const tooLarge = definitionSizeProblems(definition);
  if (tooLarge.length > 0) return tooLarge;
  return [
    ...stepProblems(definition),
    ...outcomeProblems(definition),
    ...under(['ending'], endingProblems(definition.ending)),
  ];
}

export function definitionSizeProblems({ steps }: FormDefinition): DefinitionProblem[] {
  const count = steps.reduce((sum, step) => sum + step.fields.length, 0);
  return count > FORM_LIMITS.fields
    ? problemAt('steps', `A form may have at most ${FORM_LIMITS.fields} fields; this one has ${count}.`)
    : [];
}

function* stepProblems(definition: FormDefinition): Problems {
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
        [...repeated, ...fieldProblems(field), ...logicProblems(field)],
      );
      if (field.type !== 'text_block') earlier.push(field);
    }
  }
}

function* fieldProblems(field: Field): Problems {
  if (!KEY.test(field.key)) {
    yield* problemAt('key', 'Start with a letter, then use letters, digits, "_", "-" or ".".');
  }
  if (!field.label.trim()) yield* problemAt('label', 'Enter a label.');
  if (hasOptions(field)) yield* optionProblems(field);
  yield* boundsProblems(field);
  for (const [index, range] of (field.ranges ?? []).entries())
    yield* under(['ranges', index], orderProblems(range));
  const fallback = parseAnswer(field, field.defaultValue);
  if (fallback && 'problem' in fallback) yield* problemAt('defaultValue', 'This is not a possible answer.');
}

function* optionProblems({ options = [] }: Field): Problems {
  if (options.length === 0) yield* problemAt('options', 'Add an option.');
  const isRepeated = repeatDetector();
  let index = -1;
  const at = (member: string, message: string) => ({ path: ['options', index, member], message });
  for (const { value, label } of options) {
    index++;
    if (!label.trim()) yield at('label', 'Enter a label.');
    if (!value.trim()) yield at('value', 'Enter a value.');
    else if (isRepeated(folded(value))) yield at('value', `Another option has the value "${value}".`);
  }
}

function boundsProblems(field: Field): DefinitionProblem[] {
  if (field.type === 'rating') {
    const { min, max } = ratingScale(field);
    if (min !== 0 && min !== 1) return problemAt('min', 'A rating starts at 0 or 1.');
    return Number.isInteger(max) && max >= 2 && max <= 10
      ? []
      : problemAt('max', 'A rating ends between 2 and 10.');
  }
  if (field.type === 'multiple_choice') {
    const { min = 0, max = 1, options = [] } = field;
    if (!Number.isInteger(min) || min < 0 || min > options.length) {
      return problemAt('min', `Use a whole number from 0 to ${options.length}, the number of options.`);
    }
    if (!Number.isInteger(max) || max < 1) return problemAt('max', 'Use a whole number, 1 or more.');
  }
  return orderProblems(field);
}

function orderProblems({
  min = -Infinity,
  max = Infinity,
}: {
  min?: number;
  max?: number;
}): DefinitionProblem[] {
  return min > max ? problemAt('max', 'The maximum is below the minimum.') : [];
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
