import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { resumeInBackground, sendInBackground } from './background-sender';

const STORED = { ok: true, body: {} };
let items;

beforeEach(() => {
  items = new Map();
  vi.stubGlobal('sessionStorage', {
    getItem: (key) => items.get(key),
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  });
});
afterEach(() => vi.unstubAllGlobals());

it('reports a booking that the page before got no reply to, once for all its elements', async () => {
  const booking = { token: 'token', provider: 'calcom', id: 'meeting' };
  sendInBackground('bookings', () => new Promise(() => undefined), { booking });
  // A new page knows none of the ids that are under way in this one.
  for (const [key, saved] of items)
    items.set(key, JSON.stringify([{ ...JSON.parse(saved)[0], id: 'earlier' }]));

  const report = vi.fn().mockResolvedValue(STORED);
  resumeInBackground('bookings', report);
  resumeInBackground('bookings', report);
  await vi.waitFor(() => expect(items.size).toBe(0));
  expect(report.mock.calls).toEqual([[{ booking, id: 'earlier' }]]);
});
