import fc from 'fast-check';
import { expect, it } from 'vitest';
import { pastResponseStatus } from './past-response';

const finished = fc.array(fc.constantFrom('delivered', 'skipped', 'dismissed'));
const skips = fc.array(fc.constant('skipped'));
const targetsHaveIt = fc.constantFrom(true, false, null);

it('leaves alone a response that is pending or failed, whatever else happened', () => {
  const open = fc.constantFrom('queued', 'retrying', 'failed');
  fc.assert(
    fc.property(finished, open, finished, targetsHaveIt, (before, state, after, haveIt) => {
      expect(pastResponseStatus([...before, state, ...after], haveIt)).toBe('settled');
    }),
  );
});

it('goes by the targets where there are any, and otherwise by what was delivered', () => {
  fc.assert(
    fc.property(finished, (deliveries) => {
      expect(pastResponseStatus(deliveries, true)).toBe('settled');
      expect(pastResponseStatus(deliveries, false)).not.toBe('settled');
      expect(pastResponseStatus(deliveries, null) === 'settled').toBe(deliveries.includes('delivered'));
    }),
  );
});

it('holds a response as dismissed until a later delivery of it arrives', () => {
  fc.assert(
    fc.property(finished, skips, (before, after) => {
      expect(pastResponseStatus([...before, 'dismissed', ...after], false)).toBe('dismissed');
      expect(pastResponseStatus([...before, 'delivered', ...after], false)).toBe('missing');
      expect(pastResponseStatus(after, null)).toBe('missing');
    }),
  );
});
