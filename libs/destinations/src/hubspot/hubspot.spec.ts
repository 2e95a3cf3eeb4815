import { hubSpotSettingsSchema } from '@waybill/contracts';
import escapeHtml from 'escape-html';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { objections } from './classify';
import { bookingValues, responseValues } from './contact-values';
import { HubSpotKind } from './hubspot-kind';
import { LONGEST_NOTE, markOf, noteBody } from './note-body';

const KEY = 'submission:1:complete:hubspot:0';

function payloadOf(questions) {
  return {
    key: KEY,
    phase: 'complete',
    form: { id: 'form', name: 'Demo <request>' },
    definition: {
      steps: [{ fields: questions.map((field, i) => ({ key: `q${i}`, type: 'text', ...field })) }],
    },
    submission: { id: 'response', score: 0, outcome: null },
    answers: Object.fromEntries(questions.map(({ answer }, i) => [`q${i}`, answer])),
    utm: {},
  };
}

const configOf = (settings, properties = []) => ({
  ...hubSpotSettingsSchema.parse({ emailField: 'email', fields: {}, utm: {}, ...settings }),
  properties,
});
const options = (labels) => Object.entries(labels).map(([value, label]) => ({ value, label }));

describe('a HubSpot property', () => {
  const sizes = options({ 1: 'Small', 2: 'Large' });
  const valueOf = (question, type, listed = null) =>
    responseValues(
      payloadOf([question]),
      configOf({ fields: { q0: 'p' } }, [{ id: 'p', type, options: listed }]),
    );

  it.each([
    [
      'labels, as text',
      { type: 'multiple_choice', options: sizes, answer: ['1', '2'] },
      'text',
      null,
      'Small, Large',
    ],
    [
      'an option by its label first',
      { type: 'dropdown', options: sizes, answer: '1' },
      'option',
      { 1: 'Large', 2: 'small' },
      '2',
    ],
    [
      'an option by its value',
      { type: 'dropdown', options: sizes, answer: '1' },
      'option',
      { 1: 'Klein' },
      '1',
    ],
    [
      'an option added since saving',
      { type: 'dropdown', options: sizes, answer: '2' },
      'option',
      { 1: 'Small' },
      '2',
    ],
    [
      'yes or no from a choice',
      { type: 'single_choice', options: options({ n: 'No' }), answer: 'n' },
      'boolean',
      null,
      'false',
    ],
    ['a number as typed', { type: 'hidden', answer: '1 200,5' }, 'number', null, '1200.5'],
    ['a day as typed', { type: 'hidden', answer: '1 Jan 2031' }, 'date', null, '2031-01-01'],
    ['zero', { type: 'number', answer: 0 }, 'number', null, '0'],
    [
      'a list that does not append',
      { type: 'hidden', answer: ';a; B' },
      'options',
      { a: 'A', b: 'B' },
      'a;b',
    ],
    ['text with a semicolon', { type: 'hidden', answer: ';a' }, 'text', null, ';a'],
    ['text that looks like a number', { answer: '00420' }, 'text', null, '00420'],
  ])('takes %s', (_, question, type, listed, expected) => {
    expect(valueOf(question, type, listed && options(listed))).toEqual({
      values: { p: expected },
      warnings: [],
    });
  });

  it('is cut at its limit, with a warning', () => {
    const { values, warnings } = valueOf({ answer: '🎉'.repeat(40_000) }, 'text');
    expect([values.p.length, values.p.isWellFormed()]).toEqual([65_535, true]);
    expect(warnings).toEqual([expect.stringContaining('“p” was shortened')]);
  });

  it('is found in an error that names it only in prose', () => {
    const message =
      'Property values were not valid: [{"isValid":false,"message":"No","error":"INVALID_ALPHA","name":"firstname"}]';
    expect([...objections({ status: 400, json: { message } })]).toEqual([['firstname', 'INVALID_ALPHA']]);
  });
});

describe('a booking', () => {
  const config = configOf({ booking: { startsAt: 'start', bookedAt: 'day', status: 'status' } }, [
    { id: 'start', type: 'datetime' },
    { id: 'day', type: 'date' },
    { id: 'status', type: 'text' },
  ]);
  const booking = {
    startsAt: Date.parse('2031-01-09T15:00Z'),
    bookedAt: Date.parse('2031-01-01T03:00Z'),
    status: 'booked',
  };
  const meeting = (changes, properties = ['start', 'day', 'status']) => ({
    booking: { ...booking, ...changes },
    properties,
  });
  const valuesOf = (changes, ...others) => bookingValues([meeting(changes), ...others], config, 'US/Eastern');

  it("has its start in UTC, and its day in the account's time zone", () => {
    expect(valuesOf().values).toEqual({ start: '2031-01-09T15:00:00Z', day: '2030-12-31', status: 'Booked' });
  });

  it('clears its start when cancelled, and warns while that is unknown', () => {
    expect(valuesOf({ status: 'cancelled' }).values).toMatchObject({ start: '', status: 'Cancelled' });
    expect(valuesOf({ startsAt: null })).toEqual({
      values: { day: '2030-12-31', status: 'Booked' },
      warnings: [expect.stringContaining('“start” was not set')],
    });
  });

  it('shows neither time nor status while a move awaits the host', () => {
    expect(valuesOf({ status: 'pending' }).values).toMatchObject({ start: '', status: '' });
  });

  it("gives way to another response's meeting only in the properties that both are sent to", () => {
    const other = meeting({}, ['onboarding_start', 'status']);
    expect(valuesOf({ status: 'cancelled' }, other).values).toMatchObject({ start: '', status: 'Booked' });
  });

  it("does not leave another meeting's time beside one whose time is unknown", () => {
    const { values } = valuesOf({ startsAt: null }, meeting({ status: 'cancelled' }));
    expect(values).toMatchObject({ start: '', status: 'Booked' });
  });
});

describe('a response without an address', () => {
  const send = (questions, emailField) =>
    new HubSpotKind().send(payloadOf(questions), configOf({ emailField }), {});

  it('fails rather than skips when the email question was replaced, or the answer is no address', async () => {
    expect(await send([{ type: 'email', answer: 'ada@example.com' }], 'old')).toMatchObject({
      type: 'retry',
    });
    expect(await send([{ answer: '..' }], 'q0')).toMatchObject({ type: 'refused' });
    expect(await send([{ answer: 'Ada' }], 'newer')).toMatchObject({ type: 'skipped' });
  });
});

describe('a HubSpot note', () => {
  it('is within the limit, holds no markup of theirs, and warns exactly when an answer is not whole', () => {
    const text = (longest) =>
      fc
        .tuple(fc.constantFrom('a', '🎉', '"\n', '<img>'), fc.oneof(fc.nat(20), fc.nat(longest)))
        .map(([unit, times]) => `x${unit.repeat(times)}`);
    const question = fc.record({ label: text(200), answer: text(8000) });
    fc.assert(
      fc.property(
        fc.oneof(fc.array(question), fc.array(question, { maxLength: 270, size: 'max' })),
        (asked) => {
          const { html, warning } = noteBody(payloadOf(asked), 'https://forms.example.com');
          expect(html.length).toBeLessThanOrEqual(LONGEST_NOTE);
          expect(html.isWellFormed()).toBe(true);
          expect(html).not.toMatch(/<(?!\/?(p|strong|br|a)\b)/);
          expect(html).toContain(markOf(KEY));
          const shown = html.split('</p>').slice(1);
          const whole = asked.every(({ answer }, i) =>
            shown[i].endsWith(`<br>${escapeHtml(answer).replaceAll('\n', '<br>')}`),
          );
          expect(warning === undefined).toBe(whole);
        },
      ),
      { numRuns: 20 },
    );
  });
});
