import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readPerson } from './read-person';

/** As `like` reads the pattern, for text in ASCII. Any other text always passes. */
function passes({ pattern }, value) {
  const parts = pattern
    .match(/\\.|./g)
    .map((part) => (part === '%' ? '.*' : part.at(-1).replace(/\W/, '\\$&')));
  return /\P{ASCII}/u.test(value) || new RegExp(`^${parts.join('')}$`, 'si').test(JSON.stringify(value));
}

function expectBearing(request, value, bearing) {
  const person = readPerson(request);
  expect(person.bearingOf(value)).toBe(bearing ?? undefined);
  if (bearing === 'theirs' || bearing === 'mention') expect(passes(person, value)).toBe(true);
}

describe('an email address', () => {
  it.each([
    ' ADA@BigCo.test ',
    'Ada Lovelace <ada@bigco.test>',
    '"Lovelace, Ada" <ada@bigco.test>',
    'mailto:ada@bigco.test?subject=Hello',
    'ada @ bigco.test,',
    'ａｄａ＠ｂｉｇｃｏ．ｔｅｓｔ',
  ])('is read from %s', (email) => expectBearing({ email }, 'ada@bigco.test', 'theirs'));

  it.each([
    [' Ada@BigCo.test', 'theirs'],
    ['mailto:ada@bigco.test', 'theirs'],
    ['nevada@bigco.test', 'another'],
    ['ada+jobs@bigco.test', 'another'],
    ['ada@bigco.test.example', 'another'],
    ['Ask ada@bigco.test.', 'mention'],
    ["Ask 'ada@bigco.test' first", 'mention'],
    ['Please ask my colleague <ada@bigco.test>', 'mention'],
    ['bob@bigco.test, ada@bigco.test', 'mention'],
    ['Ask nevada@bigco.test or j.ada@bigco.test or ada@bigco.testing', null],
  ])('%s: %s', (value, bearing) => expectBearing({ email: 'ada@bigco.test' }, value, bearing));

  it('has one domain in both its spellings', () => {
    expectBearing({ email: 'ada@münchen.example' }, 'ada@xn--mnchen-3ya.example', 'theirs');
    expectBearing({ email: 'ada@xn--mnchen-3ya.example' }, 'ada@München.example', 'theirs');
    expectBearing({ email: 'ada@straße.example' }, 'ada@strasse.example', 'another');
  });

  it('is nobody else’s, however alike', () => {
    const address = fc.stringMatching(/^[ab_%]{1,3}@[ab]{1,2}\.tests?$/);
    fc.assert(
      fc.property(address, address, (email, other) => {
        expectBearing({ email }, other.toUpperCase(), email === other ? 'theirs' : 'another');
        expectBearing({ email }, `Write to ${other}.`, email === other ? 'mention' : null);
      }),
    );
  });
});

describe('a phone number', () => {
  const SPELLINGS = [
    '+44 (0)20 7946 0958',
    '+442079460958',
    '0044 20 7946 0958',
    '+44 020 7946 0958',
    '020 7946-0958',
  ];

  it('is the same in all its spellings', () => {
    for (const phone of SPELLINGS) for (const value of SPELLINGS) expectBearing({ phone }, value, 'theirs');
    expectBearing({ phone: '(202) 555-0100' }, '+12025550100', 'theirs');
    expectBearing({ phone: '+1 202 555 0100' }, '12025550100', 'theirs');
  });

  it.each([
    ['+12079460958', 'another'],
    ['+4420794609581', 'another'],
    ['79460958', null],
    ['+442079460958 x12', 'mention'],
    ['Ring 020 7946 0958 after six', 'mention'],
    ['Order 9020794609581', null],
  ])('%s: %s', (value, bearing) => expectBearing({ phone: SPELLINGS[0] }, value, bearing));

  it('is not a date with the same digits', () => {
    expectBearing({ phone: '+45 20 31 04 13' }, '20310413', 'theirs');
    expectBearing({ phone: '+45 20 31 04 13' }, '2031-04-13', 'mention');
  });

  it('needs its country once two countries have it', () => {
    const person = readPerson({ phone: '207 946 0958' });
    person.bearingOf('+12079460958');
    person.requireOnePerson();
    person.bearingOf('+442079460958');
    expect(() => person.requireOnePerson()).toThrow('several countries (+1, +44)');
  });
});

it.each([
  [{}, 'exactly one'],
  [{ email: 'ada@bigco.test', phone: '02079460958' }, 'exactly one'],
  [{ email: '@bigco.test' }, 'one whole email address'],
  [{ email: 'ada@bigco.test, bob@bigco.test' }, 'one whole email address'],
  [{ phone: '0958' }, 'one whole phone number'],
  [{ respondentId: 'user_1\n' }, 'without line breaks'],
])('refuses %j', (request, message) => expect(() => readPerson(request)).toThrow(message));
