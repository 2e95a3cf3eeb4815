import { toFieldProblems, type FieldProblem } from '@waybill/contracts';
import {
  conditionProblems,
  folded,
  type Condition,
  type FormDefinition,
  type Outcome,
} from '@waybill/domain';

/** Each form gives its outcomes ids of its own, so a rule finds its outcome by name first. */
function translated(condition: Condition, from: Outcome[], to: Outcome[]): Condition {
  if ('conditions' in condition)
    return { ...condition, conditions: condition.conditions.map((part) => translated(part, from, to)) };
  if (condition.type !== 'outcome') return condition;
  const name = from.find(({ id }) => id === condition.value)?.name;
  const namesakes = to.filter((outcome) => name !== undefined && folded(outcome.name) === folded(name));
  const namesake = namesakes.find(({ id }) => id === condition.value) ?? namesakes[0];
  return namesake ? { ...condition, value: namesake.id } : condition;
}

/** A destination's condition as another form would have it, and why it cannot if it cannot. */
export function carriedCondition(
  condition: Condition | null,
  outcomes: Outcome[],
  definition: FormDefinition,
): { condition: Condition | null; problems: FieldProblem[] } {
  if (!condition) return { condition, problems: [] };
  const carried = translated(condition, outcomes, definition.outcomes ?? []);
  const problems = toFieldProblems(conditionProblems(carried, definition), ['condition']).map(
    ({ field, message }) => {
      const missing = outcomes.find(({ id }) => message.includes(`outcome with the id "${id}"`));
      const words = missing ? `The form has no outcome named "${missing.name}".` : message;
      return { field, message: `Its condition does not fit. ${words}` };
    },
  );
  return { condition: carried, problems };
}
