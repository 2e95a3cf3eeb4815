import { idSchema, LONGEST_SLUG } from '@waybill/contracts';
import { plainLetters } from '@waybill/domain';

/** The slug that was meant by a title or a pasted link. A slug gives itself; empty when nothing can be made of it. */
export function slugFrom(typed: string): string {
  const isLink = /^\S*\/\S*$/.test(typed.trim());
  const name = isLink
    ? typed
        .trim()
        .replace(/[?#].*/, '')
        .split('/')
        .filter(Boolean)
        .at(-1)
    : typed;
  const words =
    plainLetters((name ?? '').replaceAll('%20', ' '))
      .replaceAll("'", '')
      .match(/[a-z\d]+/g) ?? [];
  const slug = words.join('-').slice(0, LONGEST_SLUG).replace(/-$/, '');
  return idSchema.safeParse(slug).success ? '' : slug;
}
