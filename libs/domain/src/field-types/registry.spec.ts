import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { conditionProblems } from '../form/condition-problems';
import { conditionTester } from '../form/conditions';
import { FIELD_TYPES } from '../form/definition';
import { definitionProblems } from '../form/definition-problems';
import { canBePreset, canBeRequired, choicesOf, hasOptions, hasSetting, takesAnswer } from '../form/fields';
import { answerItems, formatAnswer } from '../form/format-answer';
import { field, formOf, REGIONS, rule } from '../form/forms.fixture';
import { parseAnswer } from '../form/parse-answer';
import { coreOf, detailsOf } from './registry';

const QUESTIONS = FIELD_TYPES.map((type) =>
  field('q', type, hasOptions({ type }) && { options: REGIONS }),
).filter(takesAnswer);

/** Against an answer's own value. `is` has a case of its own, since a list is more than its first item. */
const VERDICTS = {
  answered: true,
  not_answered: false,
  contains: true,
  not_contains: false,
  at_least: true,
  at_most: true,
  greater_than: false,
  less_than: false,
};

it.each(FIELD_TYPES)('a browser takes a %s field to have the settings that the builder offers', (type) => {
  const offered = ['required', 'defaultValue', 'prefill', 'options'].map((name) =>
    hasSetting({ type }, name),
  );
  expect([canBeRequired, canBePreset, canBePreset, hasOptions].map((has) => has({ type }))).toEqual(offered);
});

describe.each(QUESTIONS)('a $type field', (question) => {
  const form = formOf(question);
  const { operators, sample: sampleOf } = detailsOf(question);
  const sample = sampleOf(question);

  it('can be published with no settings but its options', () => {
    expect(definitionProblems(form)).toEqual([]);
  });

  it('takes its sample, and each of its choices', () => {
    expect(parseAnswer(question, sample)).toEqual({ value: sample });
    for (const { value } of choicesOf(question) ?? [])
      expect(parseAnswer(question, value)).toHaveProperty('value');
  });

  it.each([[undefined], [null], [''], [[]]])('takes %j for no answer', (blank) => {
    expect(parseAnswer(question, blank)).toBeUndefined();
  });

  it('reads any input as a problem, or as an answer that has words and is stored unchanged', () => {
    const inputs = fc.oneof(fc.constant(sample), fc.jsonValue({ maxDepth: 2 }), fc.string(), fc.nat(10));
    fc.assert(
      fc.property(inputs, fc.constantFrom(undefined, 'de'), (raw, language) => {
        const parsed = parseAnswer(question, raw, language);
        if (!parsed || 'problem' in parsed) return;
        const stored = JSON.stringify(parsed.value);
        expect(JSON.stringify(parseAnswer(question, JSON.parse(stored), language).value)).toBe(stored);
        expect(formatAnswer(question, parsed.value)).not.toMatch(/^$|\[object /);
      }),
      { examples: [[sample, undefined]] },
    );
  });

  it('shows only words that search can find', () => {
    // Search passes over ticks.
    const searched = JSON.stringify([sample, question.options, sample === true && 'Yes']);
    for (const { label } of answerItems(question, sample)) expect(searched).toContain(label);
  });

  it.each(operators)('is tested by "%s"', (operator) => {
    // A hidden value is put in order only when it is a number.
    const answer = coreOf(question).hidden ? '5' : sample;
    const [{ value }, ...others] = answerItems(question, answer);
    const condition = rule('q', operator, value);
    const holdsFor = (answers) => conditionTester({ answers, score: 0, outcome: null }, form)(condition);
    const verdicts = { ...VERDICTS, is: others.length === 0, is_not: others.length > 0 };

    expect(conditionProblems(condition, form)).toEqual([]);
    expect(holdsFor({ q: answer })).toBe(verdicts[operator]);
    expect(holdsFor({})).toBe(operator.includes('not'));
  });
});

it('an answer whose field is not known is shown as it is stored, even a structured one', () => {
  expect(formatAnswer(undefined, [{ name: 'cv.pdf' }, 'x'])).toBe('{"name":"cv.pdf"}, x');
});
