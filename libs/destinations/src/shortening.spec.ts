import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shortened } from './shortening';

it('keeps as many whole characters as fit, however many code points each has', () => {
  const character = fc.constantFrom('a', '語', 'e\u0301', '😀', '👍🏽', '🇩🇪', '👩‍👩‍👧', '1️⃣');
  fc.assert(
    fc.property(fc.array(character), fc.integer({ min: 1, max: 30 }), (characters, limit) => {
      const text = characters.join('');
      const beginnings = ['', ...characters.map((_, i) => characters.slice(0, i + 1).join(''))];
      const longest = beginnings.findLast(({ length }) => length < limit);
      expect(shortened(text, limit)).toBe(text.length <= limit ? text : `${longest}…`);
    }),
  );
});
