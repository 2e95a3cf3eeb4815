import { Vault } from '@waybill/database';
import { HOUR } from '@waybill/domain';
import { v7 } from 'uuid';
import { expect, it } from 'vitest';
import { BookingTokens } from './booking-tokens';

it('a retired key vouches for the responses of its own time, and no later one', () => {
  const retiredAt = Date.now();
  const old = new Vault('old');
  const rotated = new BookingTokens(new Vault('new', [old.retiredFor(new Vault('new'), retiredAt)]));
  const ending = { scheduler: { provider: 'calcom', url: 'https://cal.com/example/intro' } };
  const [earlier, later] = [v7({ msecs: retiredAt - HOUR }), v7({ msecs: retiredAt + HOUR })];
  const read = (issuer, id) => rotated.read(issuer.invite(id, ending).bookingToken, 'calcom');

  expect([earlier, later].map((id) => read(new BookingTokens(old), id))).toEqual([earlier, undefined]);
  expect([earlier, later].map((id) => read(rotated, id))).toEqual([earlier, later]);
});
