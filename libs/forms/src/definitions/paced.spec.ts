import fc from 'fast-check';
import { expect, it } from 'vitest';
import { pacedJson } from './paced';

it('encodes in pieces to the same text as in one go', async () => {
  const options = fc.oneof(fc.jsonValue(), fc.constant(Array(3000).fill({ value: '$&"', options: [] })));
  const field = fc.record({ label: fc.string(), options }, { requiredKeys: [] });
  await fc.assert(
    fc.asyncProperty(fc.array(field, { maxLength: 4 }), async (fields) => {
      expect(await pacedJson({ steps: [{ fields }] })).toBe(JSON.stringify({ steps: [{ fields }] }));
    }),
    { numRuns: 30 },
  );
});
