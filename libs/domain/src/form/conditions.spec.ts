import fc from 'fast-check';
import { expect, it } from 'vitest';
import { conditionProblems } from './condition-problems';
import { conditionTester } from './conditions';
import { LEAD_FORM, rule } from './forms.fixture';

const FACTS = {
  answers: {
    email: 'ada@example.com',
    source: '12',
    seats: 100,
    phone: '+12025550100',
    start: '2031-01-01',
    regions: ['north', 'west'],
  },
  score: 30,
  outcome: 'Qualified',
};
const conditionHolds = (condition, facts, form) => conditionTester(facts, form)(condition);
const holds = (condition) => conditionHolds(condition, FACTS, LEAD_FORM);

const RULES = [
  [rule('email', 'is', ' Ada@Example.com'), true],
  [rule('email', 'contains', '@EXAMPLE.'), true],
  [rule('email', 'not_contains', 'gmail'), true],
  [rule('phone', 'is', '+1 (202) 555-0100'), true],
  [rule('seats', 'greater_than', '20'), true],
  [rule('seats', 'greater_than', 100), false],
  [rule('seats', 'at_most', 100), true],
  [rule('source', 'at_least', 9), true],
  [rule('start', 'less_than', '2031-02-01'), true],
  [rule('regions', 'contains', 'west'), true],
  [rule('regions', 'contains', 'south'), false],
  [rule('regions', 'is', 'west'), false],
  [rule('urgency', 'less_than', 3), false],
  [rule('plan', 'is_not', 'team'), true],
  [rule('terms', 'is', false), true],
  [rule('constructor', 'answered'), false],
  [{ type: 'score', operator: 'is_not', value: 30 }, false],
  [{ type: 'outcome', operator: 'is', value: 'hot' }, true],
  [{ type: 'outcome', operator: 'is_not', value: 'solo' }, true],
];

it.each(RULES)('%j is %s', (condition, expected) => {
  expect(conditionProblems(condition, LEAD_FORM)).toEqual([]);
  expect(holds(condition)).toBe(expected);
});

it('joins rules with all and any', () => {
  fc.assert(
    fc.property(fc.subarray(RULES), fc.subarray(RULES), (every, some) => {
      const any = { type: 'any', conditions: some.map(([condition]) => condition) };
      const all = { type: 'all', conditions: [...every.slice(0, 2).map(([condition]) => condition), any] };
      expect(holds(all)).toBe(every.slice(0, 2).every(([, met]) => met) && some.some(([, met]) => met));
    }),
  );
});

it('follows an outcome through a rename, and matches nobody once it is removed', () => {
  const isHot = { type: 'outcome', operator: 'is', value: 'hot' };
  const renamed = { ...LEAD_FORM, outcomes: [{ id: 'hot', name: 'Sales-ready' }] };
  expect(conditionHolds(isHot, { ...FACTS, outcome: 'Sales-ready' }, renamed)).toBe(true);
  const removed = { ...LEAD_FORM, outcomes: [] };
  expect(conditionHolds(isHot, { ...FACTS, outcome: null }, removed)).toBe(false);
  expect(conditionProblems(isHot, removed)).toMatchObject([{ path: ['value'] }]);
});
