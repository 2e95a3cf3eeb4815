import fc from 'fast-check';
import { expect, it } from 'vitest';
import { screensOf } from './question-screens';

const isQuestion = ({ type }) => type === 'text';
const fields = fc.array(
  fc.record({ type: fc.constantFrom('text', 'text_block', 'hidden'), halfWidth: fc.boolean() }),
);

it('screens show every visible field once and in order, with one question or a side-by-side pair each', () => {
  fc.assert(
    fc.property(fields, (given) => {
      const screens = screensOf(given);
      expect(screens.flat()).toEqual(given.filter(({ type }) => type !== 'hidden'));
      for (const screen of screens) {
        const questions = screen.filter(isQuestion);
        const most = questions.every(({ halfWidth }) => halfWidth) ? 2 : 1;
        expect(questions.length).toBeLessThanOrEqual(most);
        expect(questions.length > 0).toBe(given.some(isQuestion));
      }
    }),
  );
});

it('a text goes with the question after it, and the last text with the question before', () => {
  const [above, below] = [{ type: 'text_block' }, { type: 'text_block' }];
  const [first, last] = [{ type: 'text' }, { type: 'email' }];
  expect(screensOf([first, above, last, below])).toEqual([[first], [above, last, below]]);
});
