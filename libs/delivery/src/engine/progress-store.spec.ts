import { ManualClock } from '@waybill/runtime/testing';
import { expect, it } from 'vitest';
import { LEASE_MS } from './claim';
import { ProgressStore } from './progress-store';

/** A database whose replies are each read that much later, as by a process that froze while it waited. */
function storeWith(...replies) {
  const clock = new ManualClock();
  const database = {
    async transaction() {
      const { afterMs, stillOurs } = replies.shift();
      clock.stall(afterMs);
      return stillOurs ? [{ id: 'delivery' }] : [];
    },
  };
  return new ProgressStore(database, clock);
}

const claim = () => ({ deliveryId: 'delivery', token: 'token', progress: null });

it('does not act on a confirmation from before a freeze in which the claim was lost', async () => {
  const store = storeWith({ afterMs: LEASE_MS, stillOurs: true }, { afterMs: 1, stillOurs: false });
  await expect(store.save(claim(), { step: 1 })).rejects.toThrow('The claim was lost');
});

it('carries on after a freeze that the claim outlasted', async () => {
  const store = storeWith({ afterMs: LEASE_MS / 2, stillOurs: true }, { afterMs: 1, stillOurs: true });
  const ours = claim();
  await store.save(ours, { step: 1 });
  expect(ours.progress).toEqual({ step: 1 });
});
