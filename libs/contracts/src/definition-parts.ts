// What the schemas of a form's definition are made of.
import { cleanText, FORM_LIMITS } from '@waybill/domain';
import { z } from 'zod';

/** The form's own checks go on after a text is refused for its length, so they are given only its start. */
export function text(longest: number) {
  return z
    .string()
    .overwrite(cleanText)
    .trim()
    .max(longest, `Use at most ${longest} characters.`)
    .overwrite((given) => given.slice(0, 2 * longest));
}

/** Items past the limit are not looked at. In an asynchronous parse, the list may be given as a promise. */
export function list<Item extends z.ZodType>(
  item: Item,
  most: number,
  what: string,
  check = (all: z.ZodArray<Item>) => all,
) {
  const cut = (given: unknown): unknown =>
    given instanceof Promise ? given.then(cut) : Array.isArray(given) ? given.slice(0, most + 1) : given;
  return z.preprocess(cut, check(z.array(item).max(most, `Use at most ${most} ${what}.`)));
}

/** An asynchronous parse adds members as they arrive. Definitions are compared as text, so their order must not vary. */
export function orderedObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const names = Object.keys(shape);
  return z.object(shape).overwrite((members) => ({
    ...Object.fromEntries(names.filter((name) => name in members).map((name) => [name, undefined])),
    ...members,
  }));
}

export const key = text(FORM_LIMITS.keyLength);
export const line = text(500);
export const paragraph = text(5000);
