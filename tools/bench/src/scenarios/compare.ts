import { resolve } from 'node:path';
import type { Mode } from '@waybill/testing';
import { middleOf, type Figure } from '../figures';
import { Stage } from '../stage';

const ROWS = 10_000;
/** A machine's speed drifts by more than two builds differ, so they take many short turns. */
const ROUNDS = 21;

const WORKS = { intake: 'Taking in 10,000 responses', drain: 'Draining 10,000 rows' };
type Rates = Record<keyof typeof WORKS, number>;

async function takeTurn(stage: Stage): Promise<Rates> {
  const { formId, destinationId } = await stage.hook();
  await stage.setPaused(destinationId, true);
  const started = performance.now();
  await stage.respondents.submitMany(formId, ROWS);
  const intake = (1000 * ROWS) / (performance.now() - started);
  const [drain] = await Promise.all([stage.sink.rateOfNext(ROWS), stage.setPaused(destinationId, false)]);
  await stage.untilDrained();
  // Or this would be done during the other build's turn.
  await stage.untilCounted(formId);
  await stage.untilIndexed();
  return { intake, drain };
}

async function inTurns(ours: Stage, theirs: Stage): Promise<Figure[]> {
  for (const cold of [ours, theirs]) await takeTurn(cold);
  const rounds: [Rates, Rates][] = [];
  while (rounds.length < ROUNDS) {
    const oursFirst = rounds.length % 2 === 0;
    const first = await takeTurn(oursFirst ? ours : theirs);
    const second = await takeTurn(oursFirst ? theirs : ours);
    rounds.push(oursFirst ? [first, second] : [second, first]);
  }
  return (['intake', 'drain'] as const).flatMap((rate) =>
    middleOf(
      rounds.map(([our, their]) => ({
        work: `${WORKS[rate]}, against the other build`,
        unit: '/s',
        measured: our[rate],
        baseline: their[rate],
        target: { atLeast: 0.9 },
      })),
    ),
  );
}

/** This build's intake and drain against those of another checkout, which must have been built. */
export function compare(mode: Mode, checkout: string): Promise<Figure[]> {
  const command = resolve(checkout, 'apps/cli/bin/waybill.cjs');
  return Stage.use(mode, (ours) => Stage.use(mode, (theirs) => inTurns(ours, theirs), {}, command));
}
