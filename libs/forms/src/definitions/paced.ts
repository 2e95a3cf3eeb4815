// A form at its limits has 200,000 options and is megabytes of JSON. Checking or encoding that in one go would hold up
// every other request, so it is done a list of options at a time.
import { randomUUID } from 'node:crypto';
import {
  answerFields,
  definitionProblems,
  FORM_LIMITS,
  optionProblems,
  type DefinitionProblem,
  type FormDefinition,
} from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';

/** About this many options are dealt with in one turn of the event loop. */
const OPTIONS_A_TURN = 2000;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/**
 * A copy of an unchecked definition, in which its lists of options arrive in later turns of the event loop. For an
 * asynchronous parse with one of the definition's schemas.
 */
export function paced(definition: unknown): unknown {
  let options = 0;
  let turn: Promise<void> | undefined;
  const pacedField = (field: unknown) => {
    if (!isObject(field) || !Array.isArray(field.options)) return field;
    const list: unknown[] = field.options;
    if ((options += Math.min(list.length, FORM_LIMITS.options)) > OPTIONS_A_TURN)
      [options, turn] = [0, ownTurn()];
    return turn ? { ...field, options: turn.then(() => list) } : field;
  };
  const pacedStep = (step: unknown) =>
    isObject(step) && Array.isArray(step.fields) ? { ...step, fields: step.fields.map(pacedField) } : step;
  return isObject(definition) && Array.isArray(definition.steps)
    ? { ...definition, steps: definition.steps.map(pacedStep) }
    : definition;
}

/** The same text as `JSON.stringify` gives, for anything that holds a definition. Call outside a transaction. */
export async function pacedJson(value: object): Promise<string> {
  const mark = randomUUID();
  const lists: unknown[][] = [];
  const [first = '', ...rest] = JSON.stringify(value, (key, member: unknown) =>
    key === 'options' && Array.isArray(member) && lists.push(member) ? mark : member,
  ).split(`"${mark}"`);
  const texts = await pacedMap(lists, (list) => JSON.stringify(list));
  return texts.reduce((whole, text, i) => whole + text + rest[i], first);
}

/** What stops a stored draft from being published. Call outside a transaction. */
export async function pacedProblems(definition: FormDefinition): Promise<DefinitionProblem[]> {
  const lists = answerFields(definition).map(({ options = [] }) => options);
  const found = new Map(await pacedMap(lists, (list) => [list, optionProblems(list)] as const));
  return definitionProblems(definition, (list) => found.get(list) ?? optionProblems(list));
}

async function pacedMap<List extends unknown[], Result>(
  lists: List[],
  work: (list: List) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let options = 0;
  for (const list of lists) {
    results.push(work(list));
    if ((options += list.length) < OPTIONS_A_TURN) continue;
    options = 0;
    await ownTurn();
  }
  return results;
}
