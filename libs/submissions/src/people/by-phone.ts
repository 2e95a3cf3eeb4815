// Waybill stores a number as it was given, with or without its country's code, so both spellings are looked for.
import { Refusal } from '@waybill/contracts';
import { plainFigures } from '@waybill/domain';
import { patternOf, readAs, type Person } from './person';

/** Fewer could as well be a postcode or an amount. */
const FEWEST_DIGITS = 7;

/** No country's code begins with another's. Those not listed have three digits. */
const COUNTRY_CODE = /^(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})/;

const NUMBER_IN_TEXT = /\+?\(?\d(?:[ ()./-]{0,3}\d){6,18}/g;

/** As a date is stored. A Danish number can have the same eight digits. */
const DATE = /^[12]\d{3}-[01]\d-[0-3]\d$/;

interface Phone {
  /** Undefined where it was written as it is dialled at home. */
  country?: string;
  /** What follows the country's code. */
  digits: string;
  extension?: string;
}

function phoneIn(text: string): Phone | undefined {
  const [number = '', extension] = readAs('phone', text)?.split(' x') ?? [];
  const digits = number.replace(/^(?:\+|00)/, '');
  if (digits.length < FEWEST_DIGITS) return undefined;
  const country = digits === number ? undefined : COUNTRY_CODE.exec(digits)?.[0];
  return { country, digits: digits.slice(country?.length), extension };
}

const withoutZero = (digits: string) => digits.replace(/^0/, '');

function isSameLine(one: Phone, other: Phone): boolean {
  if (!one.country && !other.country) return one.digits === other.digits;
  // People often leave in the zero that the country's code replaces.
  if (one.country && other.country)
    return one.country === other.country && withoutZero(one.digits) === withoutZero(other.digits);
  const [{ country, digits }, home] = one.country ? [one, other] : [other, one];
  // A spreadsheet drops the plus. No number in North America is dialled with a zero.
  if (home.digits === `${country}${digits}`) return true;
  return country === '1' ? home.digits === digits : withoutZero(home.digits) === withoutZero(digits);
}

export function byPhone(typed: string): Person {
  const phone = phoneIn(typed);
  if (!phone) throw Refusal.invalidField('phone', 'Enter one whole phone number, such as +44 20 7946 0958.');
  const countries = new Set<string>();
  const isInText = (text: string) =>
    (plainFigures(text).match(NUMBER_IN_TEXT) ?? []).some((written) => {
      const found = phoneIn(written);
      return found && isSameLine(phone, found);
    });
  return {
    by: 'phone',
    // Every spelling ends in these, with any separators between them.
    pattern: patternOf(withoutZero(phone.digits).slice(-FEWEST_DIGITS).split('')),
    bearingOf(value) {
      const whole = phoneIn(value);
      if (!whole) return isInText(value) ? 'mention' : undefined;
      // Without a plus or a zero before it, it may be a date or an amount.
      if (!isSameLine(phone, whole))
        return whole.country || whole.digits.startsWith('0') ? 'another' : undefined;
      if (DATE.test(value)) return 'mention';
      // Colleagues share a switchboard.
      if (whole.extension !== phone.extension) return 'mention';
      if (whole.country) countries.add(whole.country);
      return 'theirs';
    },
    requireOnePerson() {
      if (countries.size < 2) return;
      const codes = [...countries].sort().map((country) => `+${country}`);
      throw Refusal.invalidField(
        'phone',
        `Responses have this number in several countries (${codes.join(', ')}). Enter it with its country code.`,
      );
    },
  };
}
