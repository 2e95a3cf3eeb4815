// A form at its limits has 200,000 options and is megabytes of JSON. Checking that in one go would hold up
// every other request, so it is done a list of options at a time.
import { FORM_LIMITS } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';

/** Options that are checked in one turn of the event loop, at the least. */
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
