// The names of a page's inputs, and the fields that they stand for.
import type { Field, FormDefinition } from './definition';
import { answerFields, takesAnswer } from './fields';
import type { DefinitionProblem } from './problems';
import { folded } from './text';

/** The name that other form backends use too, so that existing markup keeps working. */
export const HONEYPOT_NAME = '_gotcha';

/** The input that holds a signed identity. */
export const IDENTITY_NAME = '_identity';

/** The input that names the post's language, as Formspree has it. Only a form with translations reads it. */
export const LANGUAGE_NAME = '_language';

/** A post does not say what kind of input sent a value, so a page may list keys in hidden inputs of these names. */
export const KEY_LISTS = {
  /** Numbers that were typed into a text box, in the form's language. */
  typed: '_typed',
  /** Numbers from `type="number"` inputs, whose decimal point is always a dot. */
  numeric: '_numeric',
  /** Questions that the page shows to everyone, whatever the form's logic says. */
  shown: '_shown',
} as const;

/** Under this name the correction page of a moved form carries the redirect along. */
export const CARRIED_REDIRECT_NAME = '_return';

/** Without the brackets that mark a list. */
export function inputName(written: string): string {
  return written.trim().replace(/\[\d{0,4}\]$/, '');
}

/** Names that are equal in this form reach the same field. */
export function comparableName(written: string): string {
  return folded(inputName(written));
}

/** Whether Waybill reads that name itself, so that no field can have it. */
export function isReservedName(written: string): boolean {
  const reserved = [
    HONEYPOT_NAME,
    IDENTITY_NAME,
    CARRIED_REDIRECT_NAME,
    '_charset_',
    ...Object.values(KEY_LISTS),
  ];
  return reserved.includes(comparableName(written));
}

/** Finds the field that an input's name stands for. */
export function fieldFinder(definition: FormDefinition): (name: string) => Field | undefined {
  const fields = answerFields(definition);
  const names = [
    ...fields.flatMap((field) =>
      (field.inputNames ?? []).map((name) => [comparableName(name), field] as const),
    ),
    ...fields.map((field) => [folded(field.key), field] as const),
  ].filter(([name]) => name);
  const byName = new Map([...names, ...fields.map((field) => [field.key, field] as const)]);
  // A name that could not be decoded, such as `gr%F6%DFe`, stands for the one field that it could have been.
  const byAscii = new Map<string, Field | undefined>();
  for (const [name, field] of names) {
    const ascii = name.replace(/\P{ASCII}+/gu, '%');
    const isShared = byAscii.has(ascii) && byAscii.get(ascii) !== field;
    if (ascii.includes('%')) byAscii.set(ascii, isShared ? undefined : field);
  }
  return (name) =>
    byName.get(name) ??
    byName.get(folded(name)) ??
    byAscii.get(folded(name.replace(/(?:%[89A-F][\dA-F])+/g, '%')));
}

/** A name may stand for one field only, and the spam trap for none. */
export function* inputNameProblems(definition: FormDefinition): Generator<DefinitionProblem> {
  const owners = new Map(answerFields(definition).map((field) => [folded(field.key), field]));
  for (const [stepIndex, { fields }] of definition.steps.entries()) {
    for (const [index, field] of fields.entries()) {
      if (!takesAnswer(field)) continue;
      const path = ['steps', stepIndex, 'fields', index, 'inputNames'];
      for (const name of field.inputNames ?? []) {
        const comparable = comparableName(name);
        const owner = owners.get(comparable) ?? field;
        if (!comparable) yield { path, message: 'An input name cannot be blank.' };
        else if (isReservedName(name))
          yield { path, message: `Waybill reads "${name}" itself, so no field can have that name.` };
        else if (owner !== field)
          yield { path, message: `The name "${name}" already stands for the field "${owner.key}".` };
        else owners.set(comparable, field);
      }
    }
  }
  const problem = honeypotNameProblem(definition);
  if (problem) yield { path: ['honeypotName'], message: problem };
}

export function honeypotNameProblem(definition: FormDefinition): string | undefined {
  const { honeypotName: name } = definition;
  if (!name || name === HONEYPOT_NAME) return undefined;
  if (isReservedName(name)) return `Waybill reads "${name}" itself, so the spam trap cannot have that name.`;
  const owner = fieldFinder(definition)(inputName(name));
  return (
    owner &&
    `"${name}" names both the spam trap and the field "${owner.key}". Change the field, or the trap in Settings.`
  );
}
