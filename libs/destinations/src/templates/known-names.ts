import { answerName, TEMPLATE_NAMES } from '@waybill/contracts';
import { CLICK_IDS, type UploadedFile } from '@waybill/domain';
import { LOOP_NAMES } from './context';
import type { Reference } from './references';
import type { AnsweredField } from '../response-text';
import { closest, didYouMean } from './suggestion';

const LISTED = Object.keys(TEMPLATE_NAMES);
const ROOTS = [
  ...new Set([
    'answers',
    'texts',
    'fields',
    'utm',
    'shortened',
    ...LISTED.map((name) => name.replace(/\..*/, '')),
  ]),
];
const FIELD_NAMES: string[] = ['key', 'label', 'type', 'value', 'text'] satisfies (keyof AnsweredField)[];
const LIST_NAMES = ['size', 'first', 'last'];
const FILE_NAMES: string[] = ['id', 'name', 'size', 'type', 'url'] satisfies (keyof UploadedFile)[];

export function questionNamedBy([root, key]: Reference): string | undefined {
  return (root === 'answers' || root === 'texts') && typeof key === 'string' ? key : undefined;
}

export function written(reference: Reference): string {
  return reference
    .map((step) => step ?? '…')
    .join('.')
    .slice(0, 120);
}

function unknown(reference: Reference, meant: string | undefined, otherwise = ''): string {
  return `There is no "${written(reference)}".${didYouMean(meant) || otherwise}`;
}

/** Text and lists have a size and ends, and nothing else. An item of a list may be a file. */
function valueProblem(reference: Reference, from: number): string | undefined {
  const isKnown = reference
    .slice(from)
    .every(
      (step, i) =>
        typeof step !== 'string' || LIST_NAMES.includes(step) || (i > 0 && FILE_NAMES.includes(step)),
    );
  return isKnown ? undefined : unknown(reference, written(reference.slice(0, from)));
}

function memberProblem(reference: Reference, at: number, members: string[]): string | undefined {
  const member = reference[at];
  if (member === undefined || member === null) return undefined;
  if (members.includes(String(member))) return valueProblem(reference, at + 1);
  const meant = closest(String(member), members);
  const owner = reference[0] === 'fields' ? 'An item of fields' : written(reference.slice(0, at));
  return `${owner} has no "${String(member).slice(0, 100)}".${didYouMean(meant) || ` It has ${members.join(', ')}.`}`;
}

function answerProblem(reference: Reference, keys: Set<string>): string | undefined {
  const [root, key] = reference;
  if (key === undefined || key === null) return undefined;
  const name = (meant?: string) => meant && answerName(meant, root as 'answers' | 'texts');
  const dotted = reference.slice(1).join('.');
  if (reference.length > 2 && keys.has(dotted)) return unknown(reference, name(dotted));
  if (keys.has(String(key))) return valueProblem(reference, 2);
  const meant = name(closest(String(key), keys));
  return `The form has no question with the key "${String(key).slice(0, 100)}".${didYouMean(meant)}`;
}

/** Why a template for a form with these questions cannot name this. */
export function nameProblem(reference: Reference, keys: Set<string>): string | undefined {
  const [root, second] = reference;
  if (root === 'answers' || root === 'texts') return answerProblem(reference, keys);
  if (root === 'utm') return valueProblem(reference, 2);
  if (root === 'respondent' && second === 'traits') return valueProblem(reference, 3);
  if (root === 'attribution' && second === 'clickIds') return memberProblem(reference, 2, CLICK_IDS);
  if (root === 'forloop') return memberProblem(reference, 1, LOOP_NAMES);
  if (root === 'fields') {
    if (typeof second === 'string' && !LIST_NAMES.includes(second))
      return unknown(reference, answerName(closest(second, keys) ?? 'KEY'));
    return memberProblem(reference, 2, FIELD_NAMES);
  }
  if (typeof root !== 'string') return 'A name cannot begin with a bracket.';
  if (ROOTS.includes(root)) {
    const members = LISTED.filter((name) => name.startsWith(`${root}.`)).map((name) =>
      name.slice(root.length + 1),
    );
    return members.length > 0 ? memberProblem(reference, 1, members) : valueProblem(reference, 1);
  }
  // As an email's template or a webhook's body would have it: `email`, `data.email`.
  const key = closest(String(reference.at(-1)), keys);
  const meantRoot = closest(root, ROOTS);
  const meant =
    meantRoot && !keys.has(root) ? written([meantRoot, ...reference.slice(1)]) : key && answerName(key);
  return unknown(reference, meant, ' An answer is written as answers.KEY.');
}
