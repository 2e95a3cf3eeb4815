// A form at its limits has 200,000 options and is megabytes of JSON. Checking or encoding that in one go would hold up
// every other request, so it is done a list of options at a time.
import { randomUUID } from 'node:crypto';
import {
  answerFields,
  definitionProblems,
  FORM_LIMITS,
  loadRuleTools,
  optionProblems,
  type DefinitionProblem,
  type FormDefinition,
} from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';

/** About this many options are dealt with in one turn of the event loop. */
const OPTIONS_A_TURN = 1000;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

const listIn = (holder: unknown, name: string): unknown[] | null =>
  isObject(holder) && Array.isArray(holder[name]) ? (holder[name] as unknown[]) : null;

const optionsOf = (field: unknown) => Math.min(listIn(field, 'options')?.length ?? 0, FORM_LIMITS.options);

/**
 * An unchecked definition for an asynchronous parse with one of its schemas. Of a large one it gives a copy, whose
 * steps and lists of options arrive in later turns of the event loop.
 */
export function paced(definition: unknown): unknown {
  const steps = listIn(definition, 'steps') ?? [];
  const fields = steps.flatMap((step) => listIn(step, 'fields') ?? []);
  if (fields.reduce((sum: number, field) => sum + optionsOf(field), 0) <= OPTIONS_A_TURN) return definition;

  const firstTurn = ownTurn();
  let turn = firstTurn;
  let room = 0;
  const pacedField = (field: unknown) => {
    const options = listIn(field, 'options');
    if (!options?.length) return field;
    if (room < optionsOf(field)) [room, turn] = [OPTIONS_A_TURN, ownTurn()];
    room -= optionsOf(field);
    return { ...(field as object), options: turn.then(() => options) };
  };
  const pacedSteps = steps.map((step) => {
    const own = listIn(step, 'fields');
    return own ? { ...(step as object), fields: own.map(pacedField) } : step;
  });
  return { ...(definition as object), steps: firstTurn.then(() => pacedSteps) };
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
  await loadRuleTools(definition);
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
