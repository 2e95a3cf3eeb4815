import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, it } from 'vitest';
import { ExportTimes } from './export-times';

it.for([
  ['America/New_York', '2031-03-09T07:00Z'],
  ['Australia/Lord_Howe', '2031-04-05T15:00Z'],
  ['Pacific/Chatham', '2031-04-05T14:00Z'],
  ['Europe/London', '2031-10-26T01:00Z'],
  ['Asia/Kathmandu', '2031-01-01T18:15Z'],
])('the export’s clock in %s is right in any order around %s', ([zone, change]) => {
  const times = new ExportTimes(zone);
  fc.assert(
    fc.property(fc.integer({ min: -3_600_000, max: 3_600_000 }), (distance) => {
      const instant = Date.parse(change) + distance;
      const there = DateTime.fromMillis(instant, { zone });
      expect(times.local(instant)).toBe(there.toFormat('yyyy-MM-dd HH:mm:ss'));
      expect(times.iso(instant)).toBe(there.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ"));
    }),
  );
});
