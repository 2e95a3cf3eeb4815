import { setImmediate as nextTurn } from 'node:timers/promises';

let last: Promise<void> = Promise.resolve();

/**
 * Awaited before a heavy piece of work. Each caller gets a turn of the event loop to itself, so that other requests
 * are served between any two pieces, however many are waiting.
 */
export function ownTurn(): Promise<void> {
  return (last = last.then(() => nextTurn()));
}
