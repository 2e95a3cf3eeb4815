import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { SharedReadings } from './shared-readings';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('those who ask at once share a reading, and a small one is not kept', async () => {
  const [readings, read] = [new SharedReadings(0.5), vi.fn(async () => ({ size: 200 }))];
  await Promise.all([readings.get('a', read), readings.get('a', read), readings.get('b', read)]);
  expect(read).toHaveBeenCalledTimes(2);
  await readings.get('a', read);
  expect(read).toHaveBeenCalledTimes(3);
});

it('a large reading is kept for a time in step with its size', async () => {
  const [readings, read] = [new SharedReadings(0.5), vi.fn(async () => ({ size: 6000 }))];
  const first = await readings.get('a', read);
  vi.advanceTimersByTime(2999);
  expect(await readings.get('a', read)).toBe(first);
  vi.advanceTimersByTime(1);
  expect(await readings.get('a', read)).not.toBe(first);
});

it('a failed reading is not kept', async () => {
  const readings = new SharedReadings(0.5);
  await expect(readings.get('a', () => Promise.reject(new Error('Down')))).rejects.toThrow('Down');
  expect(await readings.get('a', async () => ({ size: 1 }))).toEqual({ size: 1 });
});
