// A post from a page that was written for another backend.
import { coreOf } from '../field-types';
import type { Field, FormDefinition } from './definition';
import { answerFields, answerOf, holdsEmail, takesFiles } from './fields';
import { unsentFilesKey } from './files';
import { CARRIED_REDIRECT_NAME, fieldFinder, HONEYPOT_NAME, inputName } from './input-names';
import { controlRole, type ControlRole, type FormBackend } from './moved-from';
import { isJsonObject, withNestedAnswers } from './nested-answers';
import { parseAnswer } from './parse-answer';
import { readPlainPost, trapText, type PlainPost } from './plain-post';
import { Undecodable } from './posted-values';
import { excerpt, folded, scalarsIn } from './text';

type Entry = [name: string, value: unknown];

export interface MovedPost extends PlainPost {
  /** Where the post asks the respondent to be sent, as it was written. */
  redirect?: string;
  /** The address that the post gives for its own page. */
  page?: string;
  /** What a correction page carried along in place of both. */
  carriedRedirect?: string;
  /** By field key: the name under which the page knows that field. */
  names: Map<string, string>;
}

/** Where a reply address is kept when it is not the answer to any field. */
const REPLY_ADDRESS_KEY = 'reply_to';

const textsIn = (value: unknown) => scalarsIn(value).flatMap((text) => String(text).trim() || []);

/** What is left of a file, chosen or not, in JSON and in `URLSearchParams`. */
const isFileHusk = (value: unknown) =>
  value === '[object File]' || (isJsonObject(value) && Object.keys(value).length === 0);

/** Takes the control fields out of a post, unless a field has their name, and reads the rest as any plain post. */
export function readMovedPost(
  definition: FormDefinition,
  backend: FormBackend,
  entries: Iterable<Entry>,
  format: 'html' | 'json' = 'html',
  pageLanguages?: string[],
): MovedPost {
  const fieldNamed = fieldFinder(definition);
  const names = new Map<string, string>();
  const controls = new Map<ControlRole | 'carried', Entry>();
  const rest: Entry[] = [];

  for (const [written, value] of withNestedAnswers(definition, entries)) {
    const name = inputName(written);
    const field = fieldNamed(name);
    const role = name === CARRIED_REDIRECT_NAME ? 'carried' : controlRole(backend, name);
    if (field) {
      names.set(field.key, written);
      rest.push(...entriesFor(field, value));
    } else if (role === 'trap' || name === HONEYPOT_NAME) rest.push([HONEYPOT_NAME, trapText(value)]);
    else if (!role) rest.push([written, isFileHusk(value) ? '' : value]);
    else if (value instanceof Undecodable || textsIn(value).length > 0) controls.set(role, [written, value]);
  }

  /** A control field that a respondent may have typed into answers the field that the post otherwise lacks. */
  function standIn(role: ControlRole, field: Field | undefined): boolean {
    const [written, value] = controls.get(role) ?? [];
    if (written === undefined || !field || names.has(field.key)) return false;
    names.set(field.key, written);
    rest.push([field.key, value]);
    return true;
  }
  standIn('subject', fieldNamed('subject'));
  standIn('senderName', fieldNamed('name'));
  const replyTo = controls.get('replyTo')?.[1];
  const address = folded(textsIn(replyTo).join());
  // Scripts often copy the email input into it. That says nothing new, unless no field knows that input.
  const copies = rest.filter(
    ([, value]) => address && typeof value === 'string' && folded(value) === address,
  );
  const email = fieldNamed('email') ?? answerFields(definition).find(holdsEmail);
  const isPlaced = copies.some(([name]) => fieldNamed(name)) || standIn('replyTo', email);
  if (replyTo !== undefined && !isPlaced && copies.length === 0) rest.push([REPLY_ADDRESS_KEY, replyTo]);

  const textOf = (role: ControlRole | 'carried') => textsIn(controls.get(role)?.[1]).at(-1);
  return {
    ...readPlainPost(definition, rest, format, pageLanguages),
    redirect: textOf('redirect'),
    page: textOf('page'),
    carriedRedirect: textOf('carried'),
    names,
  };
}

/** Other backends took whatever a page sent, so pages have got away with sending what is no answer. */
function entriesFor(field: Field, value: unknown): Entry[] {
  const { key, placeholder, required } = field;
  const isUnreadable = () => 'problem' in (parseAnswer(field, value) ?? {});
  if (takesFiles(field) && isUnreadable()) {
    if (isFileHusk(value) && !required) return [[key, '']];
    const name = (!isFileHusk(value) && excerpt(textsIn(value).join(', '), 200)) || 'A file';
    return [[unsentFilesKey(field), `${name}: The page did not post it as multipart/form-data.`]];
  }
  // A script that reads `select.value` also gets the disabled first option.
  const isPrompt = coreOf(field).kind === 'choice' && value === placeholder && isUnreadable();
  return [[key, isPrompt ? '' : value]];
}

/**
 * The form by which to judge a moved post. A browser lets anything be typed into a telephone input, such as
 * "555 0100, evenings", so a number that cannot be read is taken as text.
 */
export function definitionForMovedPost(definition: FormDefinition, { answers }: PlainPost): FormDefinition {
  const isFreeText = (field: Field) =>
    coreOf(field).format === 'phone' && 'problem' in (parseAnswer(field, answerOf(answers, field.key)) ?? {});
  if (!answerFields(definition).some(isFreeText)) return definition;
  const steps = definition.steps.map((step) => ({
    ...step,
    fields: step.fields.map((field): Field => (isFreeText(field) ? { ...field, type: 'text' } : field)),
  }));
  return { ...definition, steps };
}
