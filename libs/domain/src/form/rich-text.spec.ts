import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { definitionProblems } from './definition-problems';
import { evaluateSubmission } from './evaluate';
import { field, formOf, REGIONS, rule } from './forms.fixture';
import { unknownQuotes } from './quote-problems';
import { unfinishedLinks } from './unfinished-links';
import { textFiller, textOfParts } from './quotes';
import { isRich, plainLabel } from './rich-text';
import { scoreAnswers } from './scoring';

const FORM = formOf(
  field('a'),
  field('b'),
  field('regions', 'multiple_choice', { options: REGIONS, other: true }),
  field('skipped', 'text', { showIf: rule('b', 'is', 'never') }),
);
const partsOf = (text, answers = {}) => textFiller(FORM, answers)(text);
const endingOf = (ending, answers) => evaluateSubmission({ ...FORM, ending }, 'complete', answers).ending;

describe('links and emphasis', () => {
  it('are read, also within each other', () => {
    expect(partsOf('**a *b*** [*c*](https://x.example/_(d)) [e](mailto:f@example.com)')).toEqual([
      { text: 'a ', bold: true },
      { text: 'b', bold: true, italic: true },
      { text: ' ' },
      { text: 'c', italic: true, href: 'https://x.example/_(d)' },
      { text: ' ' },
      { text: 'e', href: 'mailto:f@example.com' },
    ]);
    expect(partsOf('これは**重要**です')[1]).toEqual({ text: '重要', bold: true });
  });

  it.each([
    'Name *',
    'Name* and email*',
    '*Required fields are marked *',
    '(*) is required (*)',
    '"*" or "*"',
    '2*3*4 or 2 * 3 * 4',
    '*.pdf, *.doc or image/*',
    '* one\n* two',
    '*one\ntwo*',
    '**** 1234 ****',
    '[optional] (see below)',
    '[a](javascript:alert(1)) [b](/terms) [c](data:text/html,x)',
    '{{ }} {name}',
  ])('leave %j as it is', (text) => {
    expect([isRich(text), plainLabel(text), partsOf(text)]).toEqual([false, text, [{ text }]]);
  });

  it('are left out of a plain label', () => {
    expect(plainLabel('**{{a}}** at [{{b|your firm}}](https://x.example)?')).toBe('… at your firm?');
  });
});

describe('quoted answers', () => {
  it.each([
    ['Hi {{ a }}', { a: 'Ada\n Byron' }, 'Hi Ada Byron'],
    ['{{regions}}', { regions: ['Moon', 'north'] }, 'North, far, Moon'],
    ['Thanks, {{a}}!', {}, 'Thanks!'],
    ['{{a}}, how are you?', {}, 'How are you?'],
    ['How big is {{a}}?', {}, 'How big is …?'],
    ['How big is {{a|your firm}}?', {}, 'How big is your firm?'],
    ['Is {{skipped}} it?', { skipped: 'x' }, 'Is … it?'],
    ['{{unknown}}', { unknown: 'x' }, '{{unknown}}'],
  ])('fill %j', (text, answers, expected) => expect(textOfParts(partsOf(text, answers))).toBe(expected));

  it('keep the space before an answer that follows a blank one', () => {
    expect(endingOf({ title: 'You pay {{a}}{{b}}.' }, { b: '5' }).title).toBe('You pay 5.');
    expect(endingOf({ title: 'You pay {{a}}{{b}}.' }, {}).title).toBe('You pay.');
  });

  const pieces = String.raw`. .. / \ %2e ? # & @ : a * ** [a]( https://evil.example ) {{b}} <b> é`.split(' ');
  const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 4 }).map((each) => each.join(''));

  it('never become markup or a link', () => {
    fc.assert(
      fc.property(hostile, hostile, (a, b) => {
        const text = `(${a}) *x (${b})`;
        expect(endingOf({ message: '({{a}}) *x ({{b}})' }, { a, b })).toMatchObject({
          message: text,
          messageParts: [{ text }],
        });
      }),
    );
  });

  it('never leave the site or the path of a redirect, or add a parameter', () => {
    fc.assert(
      fc.property(hostile, hostile, fc.constantFrom('', '.', '..', '/', '%2'), (a, b, between) => {
        const redirectUrl = `https://x.example/to/{{a}}${between}{{b}}/end?q={{a}}`;
        const url = new URL(endingOf({ redirectUrl }, { a, b }).redirectUrl);
        expect(url.href).toMatch(/^https:\/\/x\.example\/to\/.*\/end\?/);
        expect(url.pathname).not.toMatch(/%2F|%5C/);
        expect([[...url.searchParams], url.hash]).toEqual([[['q', a]], '']);
      }),
      {
        examples: [
          ['..', '', ''],
          ['', '', '..'],
          ['', 'e', '%2'],
        ],
      },
    );
  });

  it('are left out of a redirect that they would make too long, and of an ending unless they are asked for', () => {
    const ending = { title: 'Bye {{a}}!', redirectUrl: 'https://x.example/?a={{a}}&b={{b}}' };
    expect(endingOf(ending, { a: 'é'.repeat(400), b: 'x y' }).redirectUrl).toBe(
      'https://x.example/?a=&b=x%20y',
    );
    expect(scoreAnswers({ ...FORM, ending }, { a: 'Ada' }).ending.title).toBe('Bye!');
  });

  it('are reported where they cannot be filled, in any language', () => {
    const form = {
      ...formOf(
        field('a', 'text', { label: '{{b}}', description: '{{source}} {{gone}}' }),
        field('b', 'text', { label: '[x](https://x.example/{{a}})' }),
        field('source', 'hidden'),
      ),
      ending: { redirectUrl: 'https://x.example{{a}}/' },
      translations: { de: { fields: { a: { label: '{{a}}' } } } },
    };
    const paths = (problems) => [...problems].map(({ path }) => path.join('.'));
    expect(paths(definitionProblems(form))).toEqual([
      'steps.0.fields.0.label',
      'steps.0.fields.1.label',
      'ending.redirectUrl',
      'translations.de.fields.a.label',
    ]);
    expect(paths(unknownQuotes(form))).toEqual(['steps.0.fields.0.description']);
  });
});

it.each([
  ['[terms](https://)', 1],
  ['[terms](www.acme.com/terms)', 1],
  ['[terms](/terms)', 1],
  ['[terms](https://acme.com/terms) [us](mailto:a@acme.com)', 0],
  ['Size [cm](optional) [1](e.g. 2.5)', 0],
])('the builder finds unfinished links in %s: %i', (label, count) => {
  expect([...unfinishedLinks(formOf(field('a', 'consent', { label })))]).toHaveLength(count);
});
