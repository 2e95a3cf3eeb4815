import type { PersonIdentifier } from '@waybill/contracts';
import { parseAnswer } from '@waybill/domain';

/** What one stored value has to do with a person. `another` is a whole address or number that is not theirs. */
export type Bearing = 'theirs' | 'mention' | 'another' | undefined;

/** Someone who is being looked for. It must never reach a log, an error or the audit log. */
export interface Person {
  by: PersonIdentifier;
  /** For a signed respondent, who is known by nothing else. */
  respondentId?: string;
  /** For `like`, in lower case. It matches all ASCII text that is theirs or mentions them. */
  pattern: string;
  bearingOf(value: string): Bearing;
  /** Call once all values have been seen. Refuses if those that passed for theirs are of several people. */
  requireOnePerson?(): void;
}

/** The text as a question of that type would store it, if it would. */
export function readAs(type: 'email' | 'phone', text: string): string | undefined {
  const parsed = parseAnswer({ key: type, label: '', type }, text);
  return parsed && 'value' in parsed && typeof parsed.value === 'string' ? parsed.value : undefined;
}

/** Matches text that has these parts in this order, whatever is between them. */
export function patternOf(parts: string[]): string {
  return `%${parts.map((part) => part.replace(/[\\%_]/g, '\\$&')).join('%')}%`;
}
