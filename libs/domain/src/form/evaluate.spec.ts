import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { definitionProblems } from './definition-problems';
import { evaluateSubmission } from './evaluate';
import { answerFields } from './fields';
import { formatAnswer } from './format-answer';
import { LEAD_FORM, REGIONS, field, formOf } from './forms.fixture';
import { capturedUtm, prefilledAnswers } from './prefill';
import { publicDefinition } from './public-definition';
import { sampleAnswers } from './sample-answers';

const ENOUGH = { email: 'ada@example.com', terms: true };
const complete = (answers, form = LEAD_FORM) =>
  evaluateSubmission(form, 'complete', { ...ENOUGH, ...answers });
const faults = (result) => result.errors?.map(({ key, code }) => `${key}: ${code}`);

describe('a submission', () => {
  it('is tested here against a form that can be published', () => {
    expect(definitionProblems(LEAD_FORM)).toEqual([]);
  });

  it("lists answers in the form's order, without blanks", () => {
    const raw = { extra: 'x', terms: 'on', notes: ' \n', regions: [], start: null, email: 'ada@example.com' };
    expect(Object.keys(evaluateSubmission(LEAD_FORM, 'complete', raw).answers)).toEqual([
      'email',
      'terms',
      'extra',
    ]);
  });

  it('needs required answers up to the partial submit point when partial, and all when complete', () => {
    const raw = { plan: 'team', terms: false };
    expect(faults(evaluateSubmission(LEAD_FORM, 'partial', raw))).toEqual(['email: required']);
    expect(faults(evaluateSubmission(LEAD_FORM, 'complete', raw))).toEqual([
      'email: required',
      'seats: required',
      'terms: required',
    ]);
    expect(evaluateSubmission(formOf(field('a', 'text', { required: true })), 'partial', {}).ok).toBe(true);
  });

  it('drops what logic hides, valid or not, and whatever that answer would have shown', () => {
    const stale = { plan: 'solo', seats: 500, site: 'not a url', phone: '+12025550100', notes: 'x' };
    expect(complete(stale).answers).toEqual({ ...ENOUGH, plan: 'solo' });
    expect(faults(complete({ plan: 'team', seats: 500 }))).toEqual(['phone: required']);
  });

  it("words errors in the form's own way", () => {
    const form = { ...LEAD_FORM, wording: { tooLow: 'Mindestens {min}, {unknown}.' } };
    expect(complete({ plan: 'team', seats: 1 }, form).errors[0].message).toBe('Mindestens 50, {unknown}.');
  });

  it('means the same when its stored answers are read again, whatever was sent', () => {
    const samples = sampleAnswers(LEAD_FORM);
    const shape = answerFields(LEAD_FORM).map(({ key }) => [
      key,
      fc.oneof({ arbitrary: fc.constant(samples[key]), weight: 8 }, { arbitrary: fc.jsonValue(), weight: 1 }),
    ]);
    const extras = fc.dictionary(fc.string({ unit: 'binary' }), fc.jsonValue(), { maxKeys: 3 });
    let accepted = 0;
    fc.assert(
      fc.property(fc.record(Object.fromEntries(shape)), extras, (declared, undeclared) => {
        const result = evaluateSubmission(LEAD_FORM, 'complete', { ...undeclared, ...declared });
        if (!result.ok) return;
        accepted++;
        expect(evaluateSubmission(LEAD_FORM, 'complete', JSON.parse(JSON.stringify(result.answers)))).toEqual(
          result,
        );
      }),
    );
    expect(accepted).toBeGreaterThan(10);
  });
});

describe('answers that the form does not declare', () => {
  it('are kept as text', () => {
    const { answers } = complete({ n: 4, list: ['a', 2], object: { a: null }, blank: ' ', intro: 'hi' });
    expect(answers).toEqual({ ...ENOUGH, n: '4', list: 'a, 2', object: '{"a":null}', intro: 'hi' });
  });

  it('never take the place of another answer or of the prototype', () => {
    const { answers } = complete(JSON.parse('{"__proto__": {"a": 1}, "toString": "t", "email ": "other"}'));
    expect(Object.entries(answers).slice(2)).toEqual([
      ['_proto_', '{"a":1}'],
      ['toString', 't'],
      ['email_2', 'other'],
    ]);
  });

  it('are refused by name past a limit', () => {
    const extras = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`x${n + 1}`, 'v']));
    expect(complete(extras(50)).ok).toBe(true);
    expect(faults(complete(extras(5000)))).toEqual(['x51: too_many_undeclared']);
    expect(faults(complete({ long: 'x'.repeat(100_001) }))).toEqual(['long: too_long']);
    expect(faults(complete({ ['k'.repeat(101)]: 'x' }))).toEqual([`${'k'.repeat(100)}: key_too_long`]);
  });
});

describe('score, outcome and ending', () => {
  const phone = '+12025550100';
  it.each([
    [{}, 0, null],
    [{ plan: 'team', seats: 99 }, 15, null],
    [{ plan: 'team', seats: 100, phone }, 30, 'Qualified'],
    [{ plan: 'team', seats: 100, phone, base: 'west' }, 26, null],
    [{ plan: 'solo', seats: 100, regions: ['north', 'south'] }, 0.3, 'Self-serve'],
  ])('%j scores %d: %s', (answers, score, outcome) => {
    expect(complete(answers)).toMatchObject({ score, outcome });
  });

  it("ends with the outcome's ending, else the form's, else thanks", () => {
    expect(complete({ plan: 'team', seats: 100, phone }).ending).toEqual({
      title: 'Thank you',
      redirectUrl: 'https://example.com/r%C3%A9server',
    });
    expect(complete({ plan: 'solo' }).ending).toEqual(LEAD_FORM.ending);
    const unsafeDraft = { ...LEAD_FORM, ending: { redirectUrl: 'javascript:void 0' } };
    expect(complete({}, unsafeDraft).ending).toEqual({ title: 'Thank you' });
  });
});

describe('around a submission', () => {
  it('shows respondents nothing of scoring, yet enough to read answers as the server does', () => {
    const shown = publicDefinition({ ...LEAD_FORM, addedLater: 'secret' });
    expect(JSON.stringify(shown)).not.toMatch(/points|ranges|outcome|score|ending|Qualified|secret/);
    const raw = { plan: 'Team', seats: '120', phone: '+1 202 555 0100', regions: 'west' };
    expect(complete(raw, shown).answers).toEqual(complete(raw).answers);
  });

  it('samples a valid answer to every question that shows', () => {
    const samples = sampleAnswers(LEAD_FORM);
    expect(evaluateSubmission(LEAD_FORM, 'complete', samples).answers).toEqual(samples);
    const unanswered = answerFields(LEAD_FORM).filter(({ key }) => !Object.hasOwn(samples, key));
    expect(unanswered.map(({ key }) => key)).toEqual(['phone']);
  });

  it('formats answers for reading', () => {
    expect(formatAnswer(field('a', 'multiple_choice', { options: REGIONS }), ['west', 'gone'])).toBe(
      'West, gone',
    );
    expect([true, false, 0, 'x', undefined].map((value) => formatAnswer(undefined, value))).toEqual([
      'Yes',
      'No',
      '0',
      'x',
      '',
    ]);
  });

  it('prefills valid answers from a query string, but never consent', () => {
    const form = formOf(
      field('email', 'email'),
      field('phone', 'phone'),
      field('name', 'text', { prefill: 'n' }),
      field('city', 'text', { prefill: false, defaultValue: 'Oslo' }),
      field('seats', 'number'),
      field('terms', 'consent'),
    );
    const query = new URLSearchParams(
      'email=a+b@example.com&phone=+12025550100&n=A+B&city=X&seats=lots&terms=on&UTM_Source=ad',
    );
    expect(prefilledAnswers(form, query)).toEqual({
      email: 'a+b@example.com',
      phone: '+12025550100',
      name: 'A B',
      city: 'Oslo',
    });
    expect(capturedUtm(query)).toEqual({ utm_source: 'ad' });
  });
});
