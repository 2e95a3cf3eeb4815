// LiquidJS's own analysis does not follow a loop's variable to its list, and takes quadratic time.
import { toValueSync, TypeGuards, Value, type Template, type Token } from 'liquidjs';

const DEEPEST_TAGS = 20;
const BY_MEMBER = ['find', 'map', 'reject', 'sort', 'sum', 'where'];

/** The steps of a name such as `answers.email`. Null is one that is worked out while rendering. */
export type Reference = (string | number | null)[];

/** What a loop's or an `assign`'s name stands for, or null where that cannot be told. */
type Locals = Map<string, Reference | null>;

function* tokensOf(value: Value): Generator<Token> {
  const { postfix } = value.initial;
  const operands = postfix.filter((token) => !TypeGuards.isOperatorToken(token));
  const joining = postfix.filter((token) => TypeGuards.isOperatorToken(token) && token.operator !== 'not');
  // LiquidJS would use the first of `answers.first name`, and drop the rest without a word.
  if (operands.length !== joining.length + 1) {
    const text = value.initial.postfix[0]?.input.slice(operands[0]?.begin, operands.at(-1)?.end) ?? '';
    throw new Error(`"${text}" is not one value or one comparison`);
  }
  yield* operands;
  for (const argument of value.filters.flatMap(({ args }) => args)) {
    const token = Array.isArray(argument) ? argument[1] : argument;
    if (token) yield token;
  }
}

function* referencesOfToken(token: Token): Generator<Reference> {
  if (TypeGuards.isRangeToken(token)) {
    yield* referencesOfToken(token.lhs);
    yield* referencesOfToken(token.rhs);
  } else if (TypeGuards.isPropertyAccessToken(token)) {
    if (token.variable) yield* referencesOfToken(token.variable);
    else yield token.props.map(stepOf);
    for (const step of token.props) yield* referencesOfToken(step);
  }
}

function stepOf(token: Token): Reference[number] {
  const { content } = token as { content?: unknown };
  return typeof content === 'string' || typeof content === 'number' ? content : null;
}

/** `fields | where: 'key', 'email' | map: 'text'` names a question and two members, all in quotes. */
function* namedInFilters({ initial, filters }: Value, locals: Locals): Generator<Reference> {
  const [list] = initial.postfix;
  const [reference] = list ? referencesOfToken(list) : [];
  if (String(reference && resolved(reference, locals)) !== 'fields') return;
  for (const { name, args } of filters) {
    const [member, value] = args.map((each) => (TypeGuards.isQuotedToken(each) ? each.content : undefined));
    if (!BY_MEMBER.includes(name) || member === undefined) return;
    yield ['fields', null, member];
    if (member === 'key' && value !== undefined) yield ['answers', value];
    if (name === 'map') return;
  }
}

function* walk(templates: Template[], locals: Locals, depth: number): Generator<Reference> {
  if (depth > DEEPEST_TAGS) throw new Error(`tags may be nested at most ${DEEPEST_TAGS} deep`);
  for (const template of templates) {
    const tokens = [...(template.arguments?.() ?? [])].flatMap((argument) =>
      argument instanceof Value ? [...tokensOf(argument)] : argument,
    );
    const references = tokens
      .flatMap((token) => [...referencesOfToken(token)])
      .map((each) => resolved(each, locals));
    yield* references.filter((reference) => reference !== null);
    for (const argument of template.arguments?.() ?? [])
      if (argument instanceof Value) yield* namedInFilters(argument, locals);

    for (const { content } of template.localScope?.() ?? []) {
      const [value] = template.arguments?.() ?? [];
      const isCopy = value instanceof Value && value.filters.length === 0 && tokens.length === 1;
      locals.set(content, isCopy && !locals.has(content) ? namedBy(tokens[0], references[0]) : null);
    }
    if (!template.children) continue;
    const [item, loop] = template.blockScope?.() ?? [];
    const outer = new Map(locals);
    const list = namedBy(tokens[0], references[0]);
    if (item && loop) locals.set(item, list && [...list, null]).set(loop, ['forloop']);
    yield* walk(toValueSync(template.children(false, true)), locals, depth + 1);
    for (const name of item && loop ? [item, loop] : []) {
      if (outer.has(name)) locals.set(name, outer.get(name) ?? null);
      else locals.delete(name);
    }
  }
}

function namedBy(token: Token | undefined, reference: Reference | null | undefined): Reference | null {
  return (TypeGuards.isPropertyAccessToken(token) && !token.variable && reference) || null;
}

function resolved(reference: Reference, locals: Locals): Reference | null {
  const [root, ...steps] = reference;
  if (typeof root !== 'string' || !locals.has(root)) return reference;
  const meaning = locals.get(root);
  return meaning ? [...meaning, ...steps] : null;
}

/** Every name that the templates look up, with local names traced to what they stand for. Throws on a slip. */
export function referencesIn(templates: Template[]): Reference[] {
  return [...walk(templates, new Map(), 0)];
}
