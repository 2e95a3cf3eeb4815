import { expect, it } from 'vitest';
import { stagesOf } from './funnel';
import { barsOf } from './trend';
import { percent, rangeLabel } from './words';

const day = (date, views) => ({ day: date, views, starts: 0, completions: 0 });

it('fills in quiet days, and joins a long period into weeks without losing a view', () => {
  const days = [day('2030-01-01', 2), day('2030-01-03', 5)];
  expect(barsOf(days, '2030-01-01', '2030-01-04').map(({ views }) => views)).toEqual([2, 0, 5, 0]);
  for (const first of ['2029-01-05', '0001-01-01']) {
    const bars = barsOf([day(first, 1), ...days], first, '2030-01-04');
    expect(bars.length).toBeLessThanOrEqual(92);
    expect([bars[0].from, bars[0].views, bars.at(-1).views]).toEqual([first, 1, 7]);
  }
});

it('blames no loss on a step that only some see, and credits no visit with a plain post', () => {
  const step = (reached, more) => ({ title: '', conditional: false, starts: 50, reached, ...more });
  const steps = [step(50), step(5, { conditional: true }), step(8, { starts: 10 }), step(30)];
  const counts = { views: 60, starts: 50, completions: 90, visitCompletions: 20, booked: 0, delivered: 45 };
  const stages = stagesOf({ ...counts, steps, destinations: [{}] }, false);
  expect(stages.map(({ label, note }) => `${label}: ${note ?? ''}`)).toEqual([
    'Viewed: ',
    'Started: 10 left before this (17%)',
    'Step 1: ',
    'Step 2: Shown only to some',
    'Step 3: Not in every version',
    'Step 4: 20 left before this (40%)',
    'Completed: 10 left before this (33%) · 70 came without a visit',
    'Delivered: 50% of completed',
  ]);
  expect(stages.filter(({ worst }) => worst)).toMatchObject([{ label: 'Step 4' }]);
});

it('counts nobody as leaving twice when steps have changed places', () => {
  const steps = [50, 20, 40].map((reached) => ({ title: '', conditional: false, starts: 50, reached }));
  const counts = { views: 50, starts: 50, completions: 15, visitCompletions: 15, booked: 0, delivered: 0 };
  const notes = stagesOf({ ...counts, steps, destinations: [] }, false).map(({ note }) => note);
  expect(notes.filter((note) => note?.includes('left'))).toEqual([
    '30 left before this (60%)',
    '5 left before this (25%)',
  ]);
});

it('words shares and ranges without overstating them', () => {
  const shares = [percent(1, 0), percent(1, 999), percent(998, 999), percent(5, 4)];
  expect(shares).toEqual(['–', '<1%', '99%', '100%']);
  expect(rangeLabel({ atLeast: 0, below: 0.1 }, true)).toBe('0');
  expect(rangeLabel({ atLeast: 1000, below: 2000 }, true)).toBe('1,000 to 1,999');
  expect(rangeLabel({ atLeast: 0.3, below: 0.4 }, false)).toBe('0.3 to under 0.4');
});
