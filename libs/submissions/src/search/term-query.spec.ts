import fc from 'fast-check';
import { expect, it } from 'vitest';
import { termQuery, termsToKnow } from './term-query';
import { FormTerms } from './terms';

const FORM = '01890000-0000-7000-8000-000000000001';
const NONE = () => false;

function fits(query, terms) {
  if (typeof query === 'number') return terms.has(query);
  return query.all?.every((part) => fits(part, terms)) ?? query.any.some((part) => fits(part, terms));
}

const text = fc.string({
  unit: fc.constantFrom(...'aabbc1@ 世界ж🎉'),
  minLength: 1,
  maxLength: 30,
  size: 'max',
});
const findable = (texts, values = []) => ({ texts, values });

it('fits every response that has the text, whichever terms have become common since it was indexed', () =>
  fc.assert(
    fc.property(text, text, text, fc.nat(10), fc.nat(10), (before, wanted, after, tenths, more) => {
      const terms = new FormTerms(FORM).ofResponse(
        findable([before + wanted + after], [after]),
        (term) => term % 10 < tenths,
      );
      const words = [findable([wanted], ['other']), findable(['other'], [after])];
      // As in the database, only the terms that were asked about are known to be common.
      const common = new Set(termsToKnow(FORM, words).filter((term) => term % 10 < tenths + more));
      const query = termQuery(FORM, words, (term) => common.has(term));
      expect(query === null || fits(query, terms)).toBe(true);
    }),
    { numRuns: 500 },
  ));

it('rules out other words, parts of a value, and the same word in another form', () => {
  const terms = new FormTerms(FORM).ofResponse(findable(['ada lovelace 王伟'], ['click-1']), NONE);
  const finds = (word, formId = FORM) => fits(termQuery(formId, [findable([word], [word])], NONE), terms);
  expect(['ada', 'velac', '王伟', 'click-1'].filter((word) => !finds(word))).toEqual([]);
  expect(['adal', 'lovelock', '王芳', 'click'].filter((word) => finds(word))).toEqual([]);
  expect(finds('ada', FORM.replace(/1$/, '2'))).toBe(false);
});

it('cannot tell for a word that is short or common', () => {
  expect(termQuery(FORM, [findable(['ab'])], NONE)).toBeNull();
  expect(termQuery(FORM, [findable(['lovelace'])], () => true)).toBeNull();
});
