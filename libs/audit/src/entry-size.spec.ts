import fc from 'fast-check';
import { expect, it } from 'vitest';
import { detailsText, MOST_DETAIL_BYTES } from './entry-size';

const valueOf = (text, maxLength) => {
  const value = fc.oneof(
    text,
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
    fc.array(text, { maxLength, size: 'max' }),
  );
  return fc.oneof(value, fc.record({ from: value, to: value }));
};
const detailsOf = (value) => fc.dictionary(fc.stringMatching(/^[a-z]{1,20}$/), value, { maxKeys: 8 });

it('keeps small details as they are', () =>
  fc.assert(
    fc.property(detailsOf(valueOf(fc.string(), 5)), (details) => {
      expect(detailsText(details)).toBe(JSON.stringify(details));
    }),
  ));

it('cuts any details to the limit, and still names each', () => {
  const long = fc
    .tuple(fc.constantFrom('a', '😀', '\0'), fc.nat(400))
    .map(([unit, times]) => unit.repeat(times));
  fc.assert(
    fc.property(detailsOf(valueOf(long, 40)), (details) => {
      const text = detailsText(details);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(MOST_DETAIL_BYTES);
      for (const name of Object.keys(details)) expect(text).toContain(`"${name}"`);
    }),
    { numRuns: 50 },
  );
});

it('says how much of a list is left out', () => {
  const { added } = JSON.parse(detailsText({ added: Array.from({ length: 30 }, (_, n) => `${n}`) }));
  expect(added.slice(-2)).toEqual(['24', '… 5 more']);
});
