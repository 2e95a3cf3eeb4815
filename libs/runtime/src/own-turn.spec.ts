import { expect, it } from 'vitest';
import { giveWayIfDue } from './own-turn';

it('lets the event loop turn once a run of work has held it, and not before', async () => {
  await new Promise(setImmediate);
  let turned = false;
  setImmediate(() => (turned = true));
  await giveWayIfDue();
  expect(turned).toBe(false);

  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  await giveWayIfDue();
  expect(turned).toBe(true);
});
