import { plainFigures } from './keyboards';
import { notationOf } from './notation';
import type { Parsed } from './parsed';

/** A calendar day, never an instant, so that no time zone can move it. */
export function parseDate(text: string, language?: string): Parsed<string> {
  const parsed = parseGregorianDate(text, language);
  // What a date input posts is always Gregorian.
  if ('problem' in parsed || parsed.value === text) return parsed;
  // In Thai or Persian, a year such as 2574 or 1410 is counted in that language's own calendar.
  const year = Number(parsed.value.slice(0, 4));
  const { year2000 = 2000 } = notationOf(language);
  return Math.abs(year - year2000) < Math.abs(year - 2000) ? { problem: 'invalidDate' } : parsed;
}

function parseGregorianDate(text: string, language?: string): Parsed<string> {
  const typed = plainFigures(text).replace(/^(\d{4}) ?[年년] ?(\d+) ?[月월] ?(\d+) ?[日일]$/, '$1-$2-$3');
  const [, first = '', separator, second = '', third = ''] =
    /^(\d{1,4}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{1,4})\.?$/.exec(typed) ?? [];
  if (first.length === 4) return calendarDay(first, second, third);
  if (third.length !== 4) return parseSpelledDate(typed, language) ?? { problem: 'invalidDate' };
  const dayFirst = calendarDay(third, second, first);
  const monthFirst = calendarDay(third, first, second);
  // Nobody who writes dots puts the month first.
  if (separator === '.' || 'problem' in monthFirst || Number(first) === Number(second)) return dayFirst;
  if ('problem' in dayFirst) return monthFirst;
  const { dateStart } = notationOf(language);
  return dateStart ? { day: dayFirst, month: monthFirst }[dateStart] : { problem: 'ambiguousDate' };
}

/** `13 April 2031`, `Apr 13th, 2031` or `13. März 2031`. Undefined when it names no month. */
function parseSpelledDate(text: string, language?: string): Parsed<string> | undefined {
  const words = text.toLowerCase().replace(/(\d)(?:st|nd|rd|th|er)\b| (?:of|de)(?= )/g, '$1');
  const dayFirst = /^(\d{1,2})[ ./-]*([\p{L}\p{M}]{3,})[ .,/-]*(\d{4})$/u;
  const monthFirst = /^([\p{L}\p{M}]{3,})[ .]*(\d{1,2})[ ,]+(\d{4})$/u;
  const [, day = '', name = '', year = ''] = dayFirst.exec(words.replace(monthFirst, '$2 $1 $3')) ?? [];
  const month = name && (monthNamed(name, language) ?? monthNamed(name, 'en'));
  return month ? calendarDay(year, String(month), day) : undefined;
}

/** From 1 to 12, if just one month's name starts that way. */
function monthNamed(start: string, language?: string): number | undefined {
  const matches = notationOf(language).months.flatMap((names, index) =>
    names.some((name) => name.startsWith(start)) ? index + 1 : [],
  );
  return matches.length === 1 ? matches[0] : undefined;
}

function calendarDay(year: string, month: string, day: string): Parsed<string> {
  const value = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const instant = Date.parse(`${value}T00:00:00Z`);
  const real = !Number.isNaN(instant) && new Date(instant).toISOString().startsWith(value);
  return real ? { value } : { problem: 'invalidDate' };
}
