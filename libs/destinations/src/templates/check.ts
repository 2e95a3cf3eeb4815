import { MASK, type FieldProblem, type JsonValue } from '@waybill/contracts';
import { answerFields, type FormDefinition } from '@waybill/domain';
import { FILTERS } from './filters';
import { nameProblem, questionNamedBy } from './known-names';
import { compile, hasLiquid, liquidMessage, TAGS } from './liquid';
import { referencesIn, type Reference } from './references';
import { closest, didYouMean } from './suggestion';
import { trialOn } from './trial';

/** Each may look for what was meant among all the questions. */
const MOST_PROBLEMS = 20;
const PLACEHOLDER_IN_KEY = 'A key is sent as it is written, so it cannot hold a placeholder.';
/** `{answers.name}`, `${answers.name}` or `{ answers.name }}`, which Liquid takes for plain text. */
const ONE_BRACE =
  /(?<!\{)\{\s*((?:answers|texts|submission|form|booking|respondent|utm|attribution)\.[\w.-]+)\s*\}/;

export interface TemplateCheck {
  /** What a refusal calls the template, such as `config.body`. */
  field: string;
  definition: FormDefinition;
  /** Questions that the stored template names already, so that one since removed blocks no other change. */
  alsoKnown?: string[];
}

function* textsIn(
  template: JsonValue,
  field: string,
): Generator<{ field: string; text: string; isKey: boolean }> {
  if (typeof template === 'string') yield { field, text: template, isKey: false };
  if (typeof template !== 'object' || template === null) return;
  for (const [key, member] of Object.entries(template)) {
    yield { field: `${field}.${key}`, text: key, isKey: true };
    yield* textsIn(member, `${field}.${key}`);
  }
}

function syntaxProblem(error: unknown): string {
  const message = liquidMessage(error);
  if (message.startsWith('Maximum call stack')) return 'This template is nested too deeply.';
  if (message.startsWith('expected "|"'))
    return 'This is not a valid template. Compare with ==, !=, < or >, join with "and" or "or", and calculate with a filter such as | plus: 1.';
  const filter = /^undefined filter: (\S*)/.exec(message)?.[1];
  if (filter !== undefined)
    return `There is no filter "${filter}".${didYouMean(closest(filter, Object.keys(FILTERS)))}`;
  const tag = /^tag "(.*)" not found/.exec(message)?.[1];
  if (tag === undefined) return `This is not a valid template: ${message}.`;
  const meant = closest(tag, [...TAGS, 'elsif', 'else', 'when', 'endif', 'endfor', 'endcase', 'endunless']);
  if (meant === tag)
    return `The tag "${tag}" belongs to no open tag. A tag must open and close in one string.`;
  return `There is no tag "${tag}".${didYouMean(meant) || ' Use if, unless, case, for or assign.'}`;
}

/** What one text looks up, or why it is no template. */
export function readReferences(source: string): Reference[] | string {
  try {
    return hasLiquid(source) ? referencesIn(compile(source).templates) : [];
  } catch (error) {
    return syntaxProblem(error);
  }
}

function nameProblems(source: string, keys: Set<string>): string[] {
  const references = readReferences(source);
  if (typeof references === 'string') return [references];
  const messages = new Set<string>();
  for (const reference of new Map(references.map((each) => [JSON.stringify(each), each])).values()) {
    const message = nameProblem(reference, keys);
    if (message && messages.add(message).size >= MOST_PROBLEMS) break;
  }
  return [...messages];
}

/** All that would keep a template from saying what its author meant, each at its place. */
export function templateProblems(
  template: JsonValue,
  { field: root, definition, alsoKnown = [] }: TemplateCheck,
): FieldProblem[] {
  const keys = new Set([...answerFields(definition).map(({ key }) => key), ...alsoKnown]);
  const tryOut = trialOn(definition);
  const problems: FieldProblem[] = [];
  for (const { field, text, isKey } of textsIn(template, root)) {
    if (problems.length >= MOST_PROBLEMS) break;
    const slip = ONE_BRACE.exec(text)?.[1];
    if (slip) problems.push({ field, message: `A placeholder has two braces at each end: {{ ${slip} }}.` });
    if (!hasLiquid(text)) continue;
    if (text.includes('hmac_sha256') && text.includes(`'${MASK}'`))
      problems.push({ field, message: `Enter the key that it signs with in place of ${MASK}.` });
    const messages = isKey ? [PLACEHOLDER_IN_KEY] : nameProblems(text, keys);
    const failure = messages.length === 0 && text.includes('|') ? tryOut(text) : undefined;
    problems.push(...(failure ? [failure] : messages).map((message) => ({ field, message })));
  }
  return problems;
}

/** The keys of the questions that these templates name. */
export function fieldsUsedBy(...templates: JsonValue[]): string[] {
  const keys = [...textsIn(templates, '')].flatMap(({ text, isKey }) => {
    const references = isKey ? [] : readReferences(text);
    return typeof references === 'string' ? [] : references.flatMap((each) => questionNamedBy(each) ?? []);
  });
  return [...new Set(keys)];
}
