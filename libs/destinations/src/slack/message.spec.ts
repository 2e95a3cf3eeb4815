import { slackMessageError } from '@waybill/simulators';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { slackMessage } from './message';

function messageFor(questions, { name = 'Demo request', ...changes } = {}) {
  const fields = questions.map(({ answer, ...field }, i) => ({ key: `q${i}`, type: 'text', ...field }));
  const payload = {
    form: { id: 'form', name },
    definition: { steps: [{ fields }] },
    submission: { id: 'response', score: 0, outcome: null },
    answers: Object.fromEntries(questions.map(({ answer }, i) => [`q${i}`, answer])),
    utm: {},
    ...changes,
  };
  return slackMessage(payload, 'https://forms.example.com');
}

const textObjects = ({ blocks }) =>
  blocks.flatMap(({ text, fields, elements }) => fields ?? elements ?? text);
const shown = (body) =>
  textObjects(body)
    .slice(1, -1)
    .map(({ text }) => text);

describe('a Slack message', () => {
  it('shows answers as people read them, in the order of the form', () => {
    const options = [
      { value: 'n', label: 'North' },
      { value: 'w', label: 'West' },
    ];
    const { body, warning } = messageFor(
      [
        { label: 'Regions', type: 'multiple_choice', options, answer: ['n', 'w'] },
        { label: 'Skipped', answer: undefined },
        { label: 'Seats', type: 'number', answer: 0 },
      ],
      { submission: { id: 'response', score: 7, outcome: 'Qualified' }, utm: { utm_source: 'news' } },
    );
    expect(shown(body)).toEqual([
      'Outcome\nQualified',
      'Score\n7',
      'Regions\nNorth, West',
      'Seats\n0',
      'utm_source\nnews',
    ]);
    expect(warning).toBeUndefined();
  });

  it('lets nothing that people typed mention, link or format', () => {
    const hostile = '<!channel> <@U1> <https://evil.example|*click*> :boom: & @here';
    const { body } = messageFor([{ label: hostile, answer: hostile }], { name: hostile });
    const carrying = textObjects(body).filter(({ text }) => text.includes('evil'));
    expect(carrying).toMatchObject(Array(2).fill({ type: 'plain_text', emoji: false }));
    expect(shown(body)).toEqual([`${hostile}\n${hostile}`]);
    expect(body.text).not.toMatch(/[<>]/);
  });

  it("is always within Slack's limits, and warns exactly when an answer is not there whole", () => {
    const text = (longest) =>
      fc
        .tuple(fc.constantFrom('a', '🎉', '"\n', '世界'), fc.oneof(fc.nat(20), fc.nat(longest)))
        .map(([unit, times]) => `x${unit.repeat(times)}`);
    const question = fc.record({ label: text(200), answer: text(4000) });
    const questions = fc.oneof(fc.array(question), fc.array(question, { maxLength: 250, size: 'max' }));
    fc.assert(
      fc.property(questions, text(200), (asked, name) => {
        const { body, warning } = messageFor(asked, { name });
        expect(slackMessageError(body)).toBeUndefined();
        expect(textObjects(body).every(({ text }) => text.isWellFormed())).toBe(true);
        const texts = shown(body);
        const whole = asked.every(({ answer }, i) => texts[i]?.endsWith(`\n${answer}`));
        expect(warning === undefined).toBe(whole);
      }),
      { numRuns: 40 },
    );
  });
});
