import fc from 'fast-check';
import { RE2JS } from 're2js';
import { beforeAll, describe, expect, it } from 'vitest';
import { conditionWriter } from '../changes/condition-words';
import { definitionProblems } from './definition-problems';
import { domainsIn } from './domains';
import { evaluateSubmission } from './evaluate';
import { featuresOf } from './features';
import { field, formOf, readAs, REGIONS, rule } from './forms.fixture';
import { loadRuleTools } from './load-rule-tools';
import { enteredWithOther, OTHER_VALUE, otherInputs, parseWithOther } from './other-choice';
import { patternSize } from './pattern-size';
import { sampleAnswers } from './sample-answers';
import { walkForm } from './walk-form';

const WORK = field('email', 'email', { workEmail: true, required: true });
const problemsOf = (...fields) =>
  definitionProblems(formOf(...fields)).map(({ path }) => path.slice(3).join('.'));

beforeAll(() => loadRuleTools(formOf(WORK, field('code', 'text', { pattern: 'a' }))));

describe('rules on an email', () => {
  const codeOf = (domain, rules) => readAs('email', `Ada@${domain}`, rules).code;

  it.each([
    'GMAIL.com',
    'ｇｍａｉｌ．com',
    'outlook.de',
    'tuta.com',
    'fastmail.com',
    'mailinator.com',
    'müllmail.com',
  ])('takes %s for no work address', (domain) =>
    expect(codeOf(domain, { workEmail: true })).toBe('work_email'),
  );

  it.each(['example.com', 'facebook.com', 'bt.com', 'acme.com.ar', 'gmail.com.example.org'])(
    'takes %s for a work address',
    (domain) => expect(codeOf(domain, { workEmail: true })).toBeUndefined(),
  );

  it.each([
    ['acme.com', undefined],
    ['eu.acme.com', undefined],
    ['x.guest.acme.com', 'domain_refused'],
    ['notacme.com', 'domain_not_allowed'],
    ['acme.com.example.org', 'domain_not_allowed'],
    ['xn--mller-kva.de', undefined],
    ['mit.edu', undefined],
    ['gmail.com', undefined],
  ])('lets the closest domain decide on %s', (domain, code) => {
    const allowedDomains = ['acme.com', 'müller.de', '.edu', 'gmail.com'];
    expect(codeOf(domain, { workEmail: true, allowedDomains, refusedDomains: ['guest.acme.com'] })).toBe(
      code,
    );
  });

  it('reads domains as people paste them', () => {
    expect(
      domainsIn('@Acme.com, https://www.b.io:8/x?y;\n*.c.org <ada@d.de> "e.fr." *.EDU .ac.uk www.com'),
    ).toEqual(['acme.com', 'b.io', 'c.org', 'd.de', 'e.fr', '.edu', 'ac.uk', 'www.com']);
  });
});

describe('rules on a text', () => {
  it.each([
    [{ minLength: 2, maxLength: 2 }, ' 👍👍 ', '👍👍'],
    [{ minLength: 2 }, '👍', { code: 'too_short' }],
    [{ minLength: 2 }, ' ', undefined],
    [{ maxLength: 2 }, 'abc', { code: 'too_long' }],
    [{ pattern: 'a|\\d{3}' }, 'a123', { code: 'invalid_format' }],
    [{ pattern: '\\d{3}' }, '１２３', '123'],
    [{ pattern: '(a+)+' }, `${'a'.repeat(499)}!`, { code: 'invalid_format' }],
    [{ pattern: '.*' }, 'a'.repeat(501), { code: 'too_long' }],
  ])('judges by %j (%#)', (rules, typed, expected) => expect(readAs('text', typed, rules)).toEqual(expected));

  it('never counts a pattern as much smaller than its program', () => {
    const pieces = String.raw`a ab . \d [a-z] []a] [[:alpha:](] \( \Q(a\E \Q\E ( ( (?: (?i) (?P<n> ) ) | * + ? {9} {2,30} {7,} {0} \b`;
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces.split(' ')), { maxLength: 9, size: 'max' }), (parts) => {
        const pattern = parts.join('');
        let program;
        try {
          program = RE2JS.compile(pattern);
        } catch {
          return;
        }
        expect(program.programSize()).toBeLessThanOrEqual(2 * patternSize(pattern) + 3);
      }),
      { numRuns: 1500, examples: [[['(abcdefghijklmnopqrstuvwxyz)', '(?i)', '{30}']]] },
    );
  });

  it.each([
    [{ pattern: '(a' }, 'pattern'],
    [{ pattern: '(?=a)a' }, 'pattern'],
    [{ pattern: '/a+/i' }, 'pattern'],
    [{ pattern: '(abc){1000}' }, 'pattern'],
    [{ minLength: 3, maxLength: 2 }, 'maxLength'],
    [{ minLength: 1.5 }, 'minLength'],
    [{ maxLength: 2, defaultValue: 'abc' }, 'defaultValue'],
    [{ type: 'email', allowedDomains: ['acme'] }, 'allowedDomains'],
    [{ type: 'email', allowedDomains: ['a.com'], refusedDomains: ['a.com'] }, 'refusedDomains'],
  ])('does not publish %j', (rules, member) =>
    expect(problemsOf(field('q', 'text', rules))).toEqual([`0.${member}`]),
  );

  it("limits a form's patterns together", () => {
    const fields = ['a', 'b', 'c'].map((key) => field(key, 'text', { pattern: '\\d{900}' }));
    expect(problemsOf(...fields)).toEqual(['2.pattern']);
  });
});

describe('what no rule refuses', () => {
  it('is a hidden answer, a sample, or the value in a condition', () => {
    expect(readAs('hidden', 'abc', { maxLength: 1, pattern: '\\d' })).toBe('abc');
    const email = { ...WORK, allowedDomains: ['acme.com'] };
    expect(sampleAnswers(formOf(email))).toEqual({ email: 'sample@example.com' });
    expect(problemsOf(email, field('q', 'text', { hideIf: rule('email', 'is', 'a@gmail.com') }))).toEqual([]);
  });

  it('is a partial, for an answer beyond its step', () => {
    const form = {
      steps: [{ partialSubmit: true, fields: [WORK] }, formOf(field('q', 'text', { minLength: 9 })).steps[0]],
    };
    const given = { email: 'ada@acme.com', q: 'Ha' };
    expect(evaluateSubmission(form, 'partial', given).answers).toEqual({ email: given.email });
    expect(evaluateSubmission(form, 'complete', given).ok).toBe(false);
    expect(evaluateSubmission(form, 'partial', { email: 'ada@gmail.com' }).ok).toBe(false);
  });
});

describe('"Other"', () => {
  const settings = { options: REGIONS, other: true };

  it.each([
    ['single_choice', 'The\n moon', 'The moon'],
    ['dropdown', [OTHER_VALUE, ' SOUTH '], 'south'],
    ['single_choice', ['west', ''], 'west'],
    ['single_choice', [OTHER_VALUE, ' '], { code: 'other_missing' }],
    ['single_choice', ['west', 'Moon'], { code: 'invalid' }],
    ['single_choice', 'a'.repeat(501), { code: 'too_long' }],
    ['multiple_choice', ['West, mostly', 'south'], ['south', 'West, mostly']],
    ['multiple_choice', ['west', OTHER_VALUE, 'North, far'], ['north', 'west']],
    ['multiple_choice', 'west,south', ['south', 'west']],
    ['multiple_choice', ['west', OTHER_VALUE, ''], { code: 'other_missing' }],
    ['multiple_choice', ['Moon', 'Mars'], { code: 'invalid_choice' }],
  ])('is read in a %s (%#)', (type, raw, expected) => expect(readAs(type, raw, settings)).toEqual(expected));

  it('counts as a choice, earns no points, and is none of the options in a condition', () => {
    const form = formOf(
      field('q', 'multiple_choice', { ...settings, min: 2 }),
      field('why', 'text', { showIf: rule('q', 'not_contains', 'west') }),
    );
    const answers = { q: ['south', 'Far west'], why: 'Sun' };
    expect(evaluateSubmission(form, 'complete', answers)).toMatchObject({ answers, score: 0.2 });
  });

  it.each([
    ['dropdown', 'is', 'Moon', true],
    ['dropdown', 'is', 'west', false],
    ['dropdown', 'is', '', false],
    ['dropdown', 'is_not', 'Moon', false],
    ['multiple_choice', 'contains', ['Moon', 'west'], true],
    ['multiple_choice', 'contains', ['south', 'west'], false],
    ['multiple_choice', 'not_contains', ['west'], true],
    ['multiple_choice', 'is', ['Moon', 'west'], false],
    ['multiple_choice', 'is', ['Moon'], true],
  ])('is named by a condition: a %s that %s it, given %j', (type, operator, q, holds) => {
    const form = formOf(
      field('q', type, settings),
      field('why', 'text', { showIf: rule('q', operator, OTHER_VALUE) }),
    );
    const given = { q, why: 'Sun' };
    const inBrowser = walkForm(form, given, { parse: parseWithOther });
    expect(definitionProblems(form)).toEqual([]);
    expect('why' in inBrowser.answers).toBe(holds);
    expect(evaluateSubmission(form, 'complete', given).answers).toEqual(inBrowser.answers);
  });

  it('goes by its label in a condition, which cannot name it where the question has none', () => {
    const showIf = rule('q', 'is', OTHER_VALUE);
    const form = formOf(field('q', 'dropdown', { ...settings, otherLabel: 'Elsewhere' }));
    expect(conditionWriter(form)(showIf)).toMatch(/ is Elsewhere$/);
    expect(
      problemsOf(field('q', 'dropdown', { options: REGIONS }), field('why', 'text', { showIf })),
    ).toEqual(['1.showIf.value']);
  });

  it('is no longer than any answer, even where no rule holds it', () => {
    const form = formOf(field('a'), field('q', 'dropdown', { ...settings, showIf: rule('a', 'answered') }));
    const post = { shown: ['q'], errors: [] };
    expect(evaluateSubmission(form, 'complete', { q: 'a'.repeat(100_001) }, post).errors).toMatchObject([
      { key: 'q', code: 'too_long' },
    ]);
  });

  it('gives the same answer when it is read again, and when it is shown again', () => {
    const words = fc.constantFrom('south', 'West', 'North, far', 'moon', OTHER_VALUE, ',', ' ', '\n');
    const texts = fc.array(
      fc.array(words, { maxLength: 3 }).map((each) => each.join('')),
      { maxLength: 3 },
    );
    fc.assert(
      fc.property(fc.constantFrom('dropdown', 'multiple_choice'), texts, (type, raw) => {
        const question = field('q', type, settings);
        const { value } = parseWithOther(question, raw) ?? {};
        if (value === undefined) return;
        const shown = enteredWithOther(question, otherInputs(question, value));
        expect([value, shown].map((again) => parseWithOther(question, again))).toEqual([
          { value },
          { value },
        ]);
      }),
    );
  });
});

it('has a browser load only what a form uses', () => {
  const featuresWith = (type, settings) => featuresOf(formOf(field('q', type, settings)));
  expect(featuresWith('text', { workEmail: true, other: true, label: 'Name *' })).toEqual([]);
  expect(featuresWith('text', { maxLength: 5 })).toEqual(['answerRules']);
  expect(featuresWith('email', { workEmail: true })).toEqual(['answerRules', 'freeMail']);
  expect(featuresWith('text', { pattern: 'a', label: '*Code*' })).toEqual([
    'answerRules',
    'patterns',
    'richText',
  ]);
});
