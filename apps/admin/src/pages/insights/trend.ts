import type { Insights } from '@waybill/contracts';
import { DAY } from '@waybill/domain';

export const SERIES = [
  { name: 'views', label: 'Views' },
  { name: 'starts', label: 'Starts' },
  { name: 'completions', label: 'Completions' },
] as const;

export type Bar = { from: string; to: string } & Record<(typeof SERIES)[number]['name'], number>;

const MOST_BARS = 92;

const dayAt = (instant: number) => new Date(instant).toISOString().slice(0, 10);

/** A bar for each day, or for as many whole weeks as keep them few. The last ends on the last day. */
export function barsOf(days: Insights['days'], first: string, last: string): Bar[] {
  const [start, end] = [Date.parse(first), Date.parse(last)];
  const span = end - start + DAY;
  const width = span <= MOST_BARS * DAY ? DAY : 7 * DAY * Math.ceil(span / (7 * DAY * MOST_BARS));
  const bars = Array.from({ length: Math.ceil(span / width) }, (_, back) => {
    const to = end - back * width;
    return {
      from: dayAt(Math.max(start, to - width + DAY)),
      to: dayAt(to),
      views: 0,
      starts: 0,
      completions: 0,
    };
  });
  for (const day of days) {
    const bar = bars[Math.floor((end - Date.parse(day.day)) / width)];
    if (bar && day.day >= first) for (const { name } of SERIES) bar[name] += day[name];
  }
  return bars.toReversed();
}
