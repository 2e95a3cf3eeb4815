import { createFormSchema, draftDefinitionSchema } from '@waybill/contracts';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { paced, pacedJson } from './paced';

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

it.each([draftDefinitionSchema, createFormSchema])(
  'checks in pieces to the same text as in one go',
  async (schema) => {
    const options = Array.from({ length: 1000 }, (_, i) => `Option ${i}`);
    const showIf = { type: 'answer', key: 'first', operator: 'answered' };
    const fields = ['a', 'b', 'c', 'd'].map((key) => ({
      key,
      type: 'dropdown',
      label: key,
      options,
      showIf,
    }));
    const steps = [{ fields: [{ key: 'first', type: 'text', label: 'First' }] }, { fields, showIf }];
    const given = { name: 'Large', steps, language: 'de' };

    expect(JSON.stringify(await schema.parseAsync(paced(given)))).toBe(JSON.stringify(schema.parse(given)));
  },
);
