import { setImmediate as nextTurn } from 'node:timers/promises';

let last: Promise<void> = Promise.resolve();

/**
 * Awaited before a heavy piece of work. Each caller gets a turn of the event loop to itself, so that other requests
 * are served between any two pieces, however many are waiting.
 */
export function ownTurn(): Promise<void> {
  return (last = last.then(() => nextTurn()));
}

const LONGEST_TURN_MS = 10;

let turnStartedAt: number | undefined;

/** Awaited before each of many light pieces of work, which together must not hold the event loop for long. */
export async function giveWayIfDue(): Promise<void> {
  if (turnStartedAt !== undefined && performance.now() - turnStartedAt > LONGEST_TURN_MS) await nextTurn();
  if (turnStartedAt !== undefined) return;
  turnStartedAt = performance.now();
  setImmediate(() => (turnStartedAt = undefined));
}
