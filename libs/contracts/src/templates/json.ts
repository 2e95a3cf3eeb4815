import { z } from 'zod';

export type JsonValue = string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

export const TEMPLATE_LIMITS = {
  /** Of the template, written as compact JSON. */
  characters: 65_536,
  depth: 20,
  /** What it may write, and so much more for each character of the response. */
  outputCharacters: 1_000_000,
  outputPerCharacter: 4,
  /** Likewise, in units of one character passed through a filter. */
  work: 16_000_000,
  workPerCharacter: 48,
} as const;

/** An object or a list as text, rather than a template that begins with `{{` or `{%`. */
const JSON_TEXT = /^\s*(\[|\{(?![{%]))/;

function problemIn(value: unknown, depth = 0): string | undefined {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
    return 'A number this long would lose its last digits. Put it in quotes.';
  if (typeof value !== 'object' || value === null) return undefined;
  if (depth >= TEMPLATE_LIMITS.depth) return `Nest at most ${TEMPLATE_LIMITS.depth} levels deep.`;
  for (const member of Object.values(value)) {
    const problem = problemIn(member, depth + 1);
    if (problem) return problem;
  }
  return undefined;
}

/** JSON whose strings are templates. Its text is taken too, as an editor has it. */
export const jsonTemplateSchema = z.unknown().transform((given, context): JsonValue => {
  const refuse = (message: string) => {
    context.addIssue({ code: 'custom', message });
    return z.NEVER;
  };
  let value = typeof given === 'string' && given.trim() === '' ? null : (given ?? null);
  if (typeof value === 'string' && JSON_TEXT.test(value)) {
    try {
      value = JSON.parse(value) as JsonValue;
    } catch (error) {
      return refuse(
        `This is not valid JSON: ${(error as Error).message}. A placeholder goes inside quotes, even for a number.`,
      );
    }
  }
  const problem = problemIn(value);
  if (problem) return refuse(problem);
  if (JSON.stringify(value).length > TEMPLATE_LIMITS.characters)
    return refuse(`Use at most ${TEMPLATE_LIMITS.characters.toLocaleString('en')} characters.`);
  return value as JsonValue;
});

export const storedJsonSchema = z.unknown().describe('JSON whose strings are Liquid templates.');
