import { NOT_SET, OTHER_CAMPAIGNS } from '@waybill/contracts';
import { languageName } from '@waybill/domain';

export const SEGMENTS = [
  { name: 'campaign', list: 'campaigns', label: 'Campaign', none: 'No campaign' },
  { name: 'language', list: 'languages', label: 'Language', none: 'No language' },
  { name: 'device', list: 'devices', label: 'Device', none: 'Unknown device' },
] as const;
export type Segment = (typeof SEGMENTS)[number];

export function segmentLabel({ name, none }: Segment, value: string): string {
  if (value === NOT_SET) return none;
  if (name === 'campaign') return value === OTHER_CAMPAIGNS ? 'Further campaigns' : value;
  return name === 'language' ? languageName(value, 'en') : value.charAt(0).toUpperCase() + value.slice(1);
}

/** Never over 100%, and 0% or 100% only when it is exactly that. */
export function percent(part: number, whole: number): string {
  if (whole === 0) return '–';
  const share = Math.round((100 * part) / whole);
  if (part >= whole) return '100%';
  return share === 0 && part > 0 ? '<1%' : `${Math.min(share, 99)}%`;
}

export function decimal(number: number): string {
  return number.toLocaleString(
    'en',
    Math.abs(number) < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 },
  );
}

export function rangeLabel({ atLeast, below }: { atLeast: number; below: number }, whole: boolean): string {
  if (!whole) return `${decimal(atLeast)} to under ${decimal(below)}`;
  const last = Math.ceil(below) - 1;
  return last <= atLeast ? decimal(atLeast) : `${decimal(atLeast)} to ${decimal(last)}`;
}
