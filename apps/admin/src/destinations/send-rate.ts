import type { SendRate } from '@waybill/domain';
import { count } from '../format/numbers';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** "10 per minute", "5 per 2 seconds". */
export function rateInWords({ requests, perSeconds }: SendRate): string {
  const [unit, seconds] = UNITS.find(([, size]) => perSeconds % size === 0) ?? ['second', 1];
  const units = perSeconds / seconds;
  return `${count(requests)} per ${units === 1 ? unit : `${count(units)} ${unit}s`}`;
}
