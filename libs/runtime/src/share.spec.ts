import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Share } from './share';

const LIMIT = 100;
const COMMON = { a: 30, b: 60 };
const need = fc.record({ bytes: fc.integer({ min: 1, max: 120 }), keys: fc.subarray(Object.keys(COMMON)) });
const action = fc.oneof(need, fc.record({ release: fc.nat() }), fc.record({ abort: fc.nat() }));

it('a share counts common bytes once, overflows only for a lone holder, and serves its line in order', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(action, { maxLength: 40 }), async (actions) => {
      const share = new Share(LIMIT);
      const [askers, granted] = [[], []];
      const holders = () => granted.filter(({ release }) => release);
      const letGo = (holder) => (holder.release(), holder.release(), (holder.release = null));
      for (const { bytes, keys, release, abort } of actions) {
        if (keys) {
          const asker = { place: askers.length, bytes, keys, stop: new AbortController() };
          askers.push(asker);
          const common = keys.map((key) => ({ key, bytes: COMMON[key] }));
          void share
            .take({ bytes, common }, { signal: asker.stop.signal })
            .then((got) => got && granted.push(Object.assign(asker, { release: got })));
        } else if (abort !== undefined) askers[abort % askers.length]?.stop.abort();
        else if (holders().length > 0) letGo(holders()[release % holders().length]);
        await Promise.resolve();

        const keysHeld = [...new Set(holders().flatMap((holder) => holder.keys))];
        const sizes = [...holders().map((holder) => holder.bytes), ...keysHeld.map((key) => COMMON[key])];
        expect(share.used).toBe(sizes.reduce((sum, size) => sum + size, 0));
        if (holders().length > 1) expect(share.used).toBeLessThanOrEqual(LIMIT);
      }
      for (; holders().length > 0; await Promise.resolve()) letGo(holders()[0]);
      expect([share.used, share.waiting]).toEqual([0, 0]);
      const places = granted.map(({ place }) => place);
      expect(places).toEqual(places.toSorted((a, b) => a - b));
    }),
  );
});

it('nothing is taken past those who wait, or past the given fraction', () => {
  const share = new Share(LIMIT);
  share.tryTake({ bytes: 50 });
  expect(share.tryTake({ bytes: 20 }, 2 / 3)).toBeNull();
  expect(share.tryTake({ bytes: 20 })).not.toBeNull();
  void share.take({ bytes: 40 });
  expect(share.tryTake({ bytes: 1 })).toBeNull();
});
