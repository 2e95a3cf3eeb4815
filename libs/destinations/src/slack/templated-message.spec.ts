import { sampleBookingChange } from '@waybill/contracts';
import { slackMessageError } from '@waybill/simulators';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { awkwardText, payloadOf, PUBLIC_URL } from '../templates/templates.fixture';
import { slackMessage } from './message';
import { messageFor } from './templated-message';

const messageOf = (template, answers, changes) =>
  messageFor(payloadOf(answers, changes), template, PUBLIC_URL);
const textOf = (template, answers = {}, changes = {}) =>
  messageOf(template, answers, changes).body.blocks.at(-2).text.text;
const booking = sampleBookingChange(Date.UTC(2031, 0, 1));

describe("a Slack message's template", () => {
  it('mentions, formats and links by its own text', () => {
    expect(
      textOf('@here <@U1> *{{ answers.name }}* <mailto:{{ answers.email }}|Write> to sales@channel.example', {
        name: 'Ada',
        email: 'a_b@example.com',
      }),
    ).toBe('<!here> <@U1> *Ada* <mailto:a_b@example.com|Write> to sales@channel.example');
    const link = `${PUBLIC_URL}/forms/form/submissions/response`;
    expect(textOf('{{ submission.url }} <{{ submission.url }}|Open>')).toBe(`<${link}> <${link}|Open>`);
    expect(
      textOf("<!date^{{ booking.startsAt | date: '%s' }}^{time}|{{ booking.startsAt }}>", {}, { booking }),
    ).toBe(`<!date^${Date.UTC(2031, 0, 3) / 1000}^{time}|2031-01-03T00:00:00.000Z>`);
  });

  it('leaves ordinary answers as they were typed', () => {
    const name = 'Ada (first_last@example.com), 09:30:00, see https://example.com/a_b. Note: soon!';
    expect(textOf('{{ answers.name }}', { name })).toBe(name);
  });

  it('keeps as text an angle bracket of its own that opens no link', () => {
    expect(textOf('Ada <{{ answers.email }}>, seats < 5 > 2', { email: 'ada@example.com' })).toBe(
      'Ada &lt;\u200bada@example.com>, seats &lt; 5 > 2',
    );
  });

  it('lets no answers mention, format, quote or link, alone or together', () => {
    const marks = fc.constantFrom('~a~', '`a`', ':boom:', ':+1', '\n> a', ' @here', ' _a_ ', '<!channel>');
    const answer = fc.array(fc.oneof(awkwardText, marks), { maxLength: 4 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(answer, answer, (name, size) => {
        const text = textOf('Lead\n{{ answers.name }}{{ answers.size }} {{ answers.name }}', { name, size });
        expect(text).not.toMatch(/[<>*~`]|(?<![a-z\d])_|^&gt;|:(boom|\+1):/im);
        const link = textOf('<https://example.com/?q={{ answers.name }}|Find {{ answers.size }}>', {
          name,
          size,
        });
        expect(link).toMatch(/^<https:\/\/example\.com\/\?q=[^\s<>|]*\|Find [^<>|]*>$/);
      }),
      { numRuns: 300 },
    );
  });

  it.each(['a', '&', '世', '\u0001', '🎉'])(
    'shortens answers of "%s" until Slack takes the message',
    (unit) => {
      const name = unit.repeat(5000);
      const { body, warning } = messageOf(
        '{{ answers.name }} and {{ answers.size }}',
        { name, size: 'small' },
        { booking },
      );
      expect(slackMessageError(body)).toBeUndefined();
      expect(body.blocks.at(-2).text.text).toMatch(/… and small$/);
      expect(warning).toBe('1 answer was shortened to fit.');
    },
  );

  it('is headed by what happened to a meeting, and gives way where it is blank', () => {
    const kinds = (template) => messageOf(template, {}, { booking }).body.blocks.map(({ type }) => type);
    expect(kinds('New lead')).toEqual(['header', 'section', 'section', 'context']);
    const timed = 'New lead{% if booking %}, meeting at {{ booking.startsAt }}{% endif %}';
    expect(kinds(timed)).toEqual(['header', 'section', 'context']);
    const [header] = messageOf(timed, {}, { booking: { ...booking, change: 'cancelled' } }).body.blocks;
    expect(header.text.text).toBe('Meeting cancelled: Demo request');
    expect(messageOf('{% if booking %}Booked{% endif %}', { name: 'Ada' })).toEqual(
      slackMessage(payloadOf({ name: 'Ada' }), PUBLIC_URL),
    );
  });
});
