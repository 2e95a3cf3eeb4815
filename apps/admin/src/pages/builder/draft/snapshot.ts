import { withCarriedTranslations, withGatheredTranslations, type FormDefinition } from '@waybill/domain';

/** A definition whose optional parts all exist, so that inputs can bind to them, and carry their translations. */
export type Editable = FormDefinition &
  Required<Pick<FormDefinition, 'outcomes' | 'ending' | 'theme' | 'wording'>>;

const KEPT_BLANK = new Set(['key', 'label', 'value', 'id', 'name', 'url', 'text']);
const FLAGS = new Set(['required', 'partialSubmit']);
const OPTIONAL_PARTS = new Set(['outcomes', 'ending', 'theme', 'wording', 'ranges']);

function isUnset(member: string, value: unknown): boolean {
  if (value === '') return !KEPT_BLANK.has(member);
  if (value === false) return FLAGS.has(member);
  return OPTIONAL_PARTS.has(member) && Object.keys(value as object).length === 0;
}

/** What is undone and compared, and saved but for its unreadable text. A setting that was set and cleared again leaves no trace in it. */
export function toSnapshot(definition: FormDefinition): string {
  const tidied: unknown = JSON.parse(
    JSON.stringify(withGatheredTranslations(definition)),
    (member, value: unknown) => (isUnset(member, value) ? undefined : value),
  );
  return JSON.stringify(tidied);
}

export function fromSnapshot(snapshot: string): Editable {
  const definition = withCarriedTranslations(JSON.parse(snapshot) as FormDefinition);
  const { outcomes = [], ending = {}, theme = {}, wording = {} } = definition;
  return { ...definition, outcomes, ending, theme, wording };
}
