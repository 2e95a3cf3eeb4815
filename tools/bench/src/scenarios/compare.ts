import { resolve } from 'node:path';
import type { Mode } from '@waybill/testing';
import { middleOf, type Figure } from '../figures';
import { Stage } from '../stage';

const ROWS = 10_000;
/** A machine's speed drifts by more than two builds differ, so they take many short turns. */
const ROUNDS = 21;

async function drainRate(stage: Stage): Promise<number> {
  const { formId, destinationId } = await stage.hook();
  await stage.setPaused(destinationId, true);
  await stage.respondents.submitMany(formId, ROWS);
  const [rate] = await Promise.all([stage.sink.rateOfNext(ROWS), stage.setPaused(destinationId, false)]);
  await stage.untilDrained();
  // Or this would be done during the other build's turn.
  await stage.untilCounted(formId);
  return rate;
}

async function drainInTurns(ours: Stage, theirs: Stage): Promise<Figure[]> {
  for (const cold of [ours, theirs]) await drainRate(cold);
  const rounds: Figure[] = [];
  while (rounds.length < ROUNDS) {
    const oursFirst = rounds.length % 2 === 0;
    const first = await drainRate(oursFirst ? ours : theirs);
    const second = await drainRate(oursFirst ? theirs : ours);
    const [measured, baseline] = oursFirst ? [first, second] : [second, first];
    const work = 'Draining 10,000 rows, against the other build';
    rounds.push({ work, unit: '/s', measured, baseline, target: { atLeast: 0.9 } });
  }
  return middleOf(rounds);
}

/** This build's drain against that of another checkout, which must have been built. */
export function compare(mode: Mode, checkout: string): Promise<Figure[]> {
  const command = resolve(checkout, 'apps/cli/bin/waybill.cjs');
  return Stage.use(mode, (ours) => Stage.use(mode, (theirs) => drainInTurns(ours, theirs), {}, command));
}
