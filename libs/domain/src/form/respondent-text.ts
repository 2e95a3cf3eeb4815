// A verified respondent as people read it, in messages, sheets and exports.
import type { Respondent } from './identity';

export const RESPONDENT_LABEL = 'Verified respondent';

/** In the order of their columns. */
export const RESPONDENT_PARTS = [
  { part: 'id', label: `${RESPONDENT_LABEL} ID` },
  { part: 'email', label: `${RESPONDENT_LABEL} email` },
  { part: 'name', label: `${RESPONDENT_LABEL} name` },
  { part: 'traits', label: `${RESPONDENT_LABEL} traits` },
] as const;

/** For tests and previews. */
export const SAMPLE_RESPONDENT: Respondent = {
  id: 'sample-user',
  email: 'sample@example.com',
  name: 'Sample Respondent',
  traits: { plan: 'sample' },
};

/** Traits are given as JSON. */
export function respondentPart(respondent: Respondent | undefined, part: keyof Respondent): string {
  const value = respondent?.[part] ?? '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export function respondentText({ id, email, name, traits = {} }: Respondent): string {
  const lines = Object.entries(traits).map(([key, value]) => `${key}: ${String(value)}`);
  return [name, email, `ID: ${id}`, ...lines].filter(Boolean).join('\n');
}

/** Anyone can post an answer or a tag under any name, which must not then read as the verified respondent's label. */
export function strayLabel(key: string): string {
  const letters = key.normalize('NFKD').replace(/\P{L}/gu, '');
  return /verifiedrespondent/i.test(letters) ? `Not verified, posted as “${key}”` : key;
}
