import { prefilledAnswers } from '@waybill/domain';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { attributesOf } from './ready-made';

const steps = [{ fields: [{ key: 'weight', type: 'number', label: 'Weight' }] }];
const numbers = fc
  .tuple(fc.integer({ min: -999_999, max: 999_999 }), fc.nat(4))
  .map(([digits, decimals]) => digits / 10 ** decimals);

it("prefills the widget with the same number, whatever the form's language", () => {
  fc.assert(
    fc.property(numbers, fc.constantFrom('en', 'de', 'fr', 'pt-BR'), (weight, language) => {
      const { prefill } = attributesOf({ server: '', form: '', prefill: { weight } });
      expect(prefilledAnswers({ steps, language }, new URLSearchParams(prefill))).toEqual({ weight });
    }),
    { examples: [[1.234, 'de']] },
  );
});
