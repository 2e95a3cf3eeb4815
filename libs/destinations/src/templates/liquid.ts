import {
  defaultOperators,
  Liquid,
  Output,
  Tokenizer,
  TypeGuards,
  Value,
  type Context,
  type Template,
} from 'liquidjs';
import { LRUCache } from 'lru-cache';
import { COST } from './budget';
import type { MeteredContext } from './context';
import { FILTERS } from './filters';

/** None of these reads a file or keeps text that it has written. */
export const TAGS = ['assign', 'break', 'case', 'comment', 'continue', 'for', 'if', 'raw', 'unless', '#'];
const CACHED_CHARACTERS = 500_000;

const renderingOf = (context: Context) => (context as MeteredContext).rendering;
const contains = defaultOperators.contains as (text: unknown, sought: unknown, context: Context) => boolean;

export const liquid = new Liquid({
  templates: {},
  strictFilters: true,
  ownPropertyOnly: true,
  // Not the server's, so that every worker writes the same.
  timezoneOffset: 0,
  locale: 'en-US',
  dateFormat: '%Y-%m-%d',
  operators: {
    ...defaultOperators,
    contains(text: unknown, sought: unknown, context: Context) {
      renderingOf(context).budget.spendOnSearch(text, sought);
      return contains(text, sought, context);
    },
  },
  outputEscape(this: { context: Context }, value: unknown) {
    return renderingOf(this.context).print(value);
  },
});
for (const name of Object.keys(liquid.tags))
  if (!TAGS.includes(name)) Reflect.deleteProperty(liquid.tags, name);
for (const name of Object.keys(liquid.filters)) liquid.unregisterFilter(name);
for (const [name, filter] of Object.entries(FILTERS)) liquid.registerFilter(name, filter);

export interface Compiled {
  templates: Template[];
  /** Set when the whole text is one placeholder. */
  only?: Value;
  stepCost: number;
}

/** One step goes through one tag or placeholder, and through the later branches of an `if` or a `case`. */
function stepCostOf(source: string): number {
  let longest = 0;
  let branches = 0;
  for (const token of new Tokenizer(source).readTopLevelTokens(liquid.options)) {
    if (TypeGuards.isTagToken(token) && ['elsif', 'when'].includes(token.name)) branches += token.size();
    else if (TypeGuards.isDelimitedToken(token)) longest = Math.max(longest, token.size());
  }
  return COST.step + COST.sourceCharacter * (longest + branches);
}

const cache = new LRUCache<string, Compiled>({ maxSize: CACHED_CHARACTERS });

export function hasLiquid(source: string): boolean {
  return /\{[{%]/.test(source);
}

/** Throws LiquidJS's error for a text that is no template. */
export function compile(source: string): Compiled {
  const known = cache.get(source);
  if (known) return known;
  const templates = liquid.parse(source);
  const [first] = templates;
  const isOnly = templates.length === 1 && first instanceof Output;
  const only = isOnly ? new Value(first.token.content, liquid) : undefined;
  const compiled = { templates, only, stepCost: stepCostOf(source) };
  cache.set(source, compiled, { size: source.length + 1 });
  return compiled;
}

/** LiquidJS's words without the position, which means little in one string of many. */
export function liquidMessage(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/, line:\d+, col:\d+/g, '').slice(0, 200);
}
