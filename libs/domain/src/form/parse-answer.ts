import { coreOf } from '../field-types';
import type { Field } from './definition';
import type { Parsed } from './parsed';

/** One raw answer as the value to store, or as a problem. Undefined when it is blank. */
export function parseAnswer(field: Field, raw: unknown, language?: string): Parsed | undefined {
  return coreOf(field).read(raw, field, language);
}
