import fc from 'fast-check';
import { expect, it } from 'vitest';
import { IndexedComparable } from './indexed-comparable';
import { cleanText, folded } from './text';

it('a long answer contains just what a plain search finds, before and after it has been indexed', () => {
  const unit = fc.constantFrom('a', 'b', 'A', 'é', ' ', '🎉');
  const parts = fc.array(fc.string({ unit, maxLength: 6 }), { minLength: 40, maxLength: 40 });
  fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 60 }),
      fc.string({ unit, maxLength: 60 }),
      parts,
      (start, end, wanted) => {
        const answer = `${start}${'-'.repeat(50_000)}${end}`;
        const comparable = new IndexedComparable(answer);
        for (const part of wanted.map(folded))
          expect(comparable.contains(part)).toBe(folded(answer).includes(part));
      },
    ),
    { numRuns: 30 },
  );
});

it('text that skips the cleaning has no character that the cleaning would change', () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  // A NUL makes it take the long way.
  expect(characters.filter((character) => cleanText(character) !== cleanText(`${character}\0`))).toEqual([]);
});
