import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { emailConfigSchema, fillTemplate } from './email';

const fields = [
  { key: 'name', type: 'textarea', label: 'Name' },
  { key: 'plan', type: 'dropdown', label: 'Plan', options: [{ value: 'pro', label: 'Professional' }] },
  { key: 'source', type: 'hidden', label: 'Source' },
  { key: 'constructor', type: 'text', label: 'Builder' },
];
const facts = (answers) => ({
  formName: 'Demo',
  definition: { steps: [{ fields }] },
  answers,
  score: 7,
  outcome: null,
});
const notice = (subject, body) => ({ type: 'notice', subject, body });

describe('an email template', () => {
  it('fills in answers as people read them, and blanks for what is missing', () => {
    const template = notice(
      '{{ plan }} {{constructor}} ({{response.score}})',
      'Hi {{name}},\n\n{{gone}}\n\n{{form.name}}',
    );
    expect(fillTemplate(template, facts({ name: 'Ada', plan: 'pro' }))).toEqual({
      subject: 'Professional (7)',
      blocks: [
        { type: 'paragraph', text: 'Hi Ada,' },
        { type: 'paragraph', text: 'Demo' },
      ],
    });
  });

  it('shows hidden and undeclared answers to the team, and not to the respondent', () => {
    const labels = (type) =>
      fillTemplate(
        { type, subject: '', body: '{{response.answers}}' },
        facts({ name: 'Ada', source: 'ad', extra: 'x' }),
      ).blocks[0].rows.map(({ label }) => label);
    expect([labels('notice'), labels('confirmation')]).toEqual([['Name', 'Source', 'extra'], ['Name']]);
  });

  it('quotes any answer as typed, and keeps the subject one short, whole line', () => {
    const pieces = fc.constantFrom(
      '{{plan}}',
      '{{response.answers}}',
      '$&',
      '\n\n',
      '\r',
      '🎉'.repeat(60),
      'a',
      '<b>',
    );
    fc.assert(
      fc.property(fc.array(pieces), (parts) => {
        const name = parts.join('');
        const { subject, blocks } = fillTemplate(
          notice('{{name}}', '[{{name}}]'),
          facts({ name, plan: 'pro' }),
        );
        expect(blocks).toEqual([{ type: 'paragraph', text: `[${name}]` }]);
        expect(subject).toMatch(/^[^\r\n]{1,200}$/);
        expect(subject.isWellFormed()).toBe(true);
      }),
    );
  });
});

describe('a list of recipients', () => {
  it.each([
    'ada@example.com,bo@example.com',
    ' Ada@Example.com ; bo@example.com; ',
    'ada@example.com bo@example.com',
    'ada@example.com\r\nbo@example.com\r\n',
    '"Lovelace, Ada" <ada@example.com>, Bo Li <bo@example.com>',
    'mailto:ada@example.com, bo@example.com, ada@example.com',
  ])('reads %j', (to) => {
    expect(emailConfigSchema.parse({ type: 'notice', to }).to).toEqual(['ada@example.com', 'bo@example.com']);
  });
});
