import fc from 'fast-check';
import { expect, it } from 'vitest';
import { variablesIn, withoutVariables, withVariables } from './variables';

const text = fc
  .array(fc.constantFrom('$', '{', '}', '%', 'A', ' ', '${A}', '{{ a }}'))
  .map((parts) => parts.join(''));

it('reads any text back as it was written out', () => {
  fc.assert(
    fc.property(text, (given) => void expect(withVariables(withoutVariables(given), () => '?')).toBe(given)),
  );
});

it("leaves a template's dollar signs alone, and does not look into a value", () => {
  expect(variablesIn({ price: '${{ answers.price }} ${% if a %}', list: ['$${NOT} ${IS}'] })).toEqual(['IS']);
  expect(withVariables('${A}', () => '${B} $&')).toBe('${B} $&');
});
