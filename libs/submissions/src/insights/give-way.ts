import { performance } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

/** A rest, as a multiple of the time that the work took. */
const REST = 3;
/** Counting slows down to a fiftieth of a busy process's time, and never stops. */
const MOST_RESTS = 16;
/** A process is busy when its other work fills this share of a rest. */
const BUSY = 0.3;

/** Intake and delivery come first: rests after a batch of counting, and again for as long as they keep the process busy. */
export async function giveWay(workedMs: number, signal?: AbortSignal): Promise<void> {
  for (let rests = 0; rests < MOST_RESTS && !signal?.aborted; rests++) {
    const before = performance.eventLoopUtilization();
    await sleep(REST * workedMs, undefined, { signal }).catch(() => undefined);
    if (performance.eventLoopUtilization(before).utilization < BUSY) return;
  }
}
