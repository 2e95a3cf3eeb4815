// How fast a recovery sends to one origin: slowly at first, faster with each good answer, half as fast after a bad one.
import { SECOND } from './time';

/** In requests a second. */
export const RECOVERY_RATE = { least: 1, first: 8, most: 100 };
/** Fewer than one busy webhook has in flight by default. */
export const MOST_RECOVERING_AT_ONCE = 10;
/** Also of a rate limit's wait: an origin may be shared, and the limit be one address's. */
export const LONGEST_RECOVERY_REST = 30 * SECOND;
const GAIN_PER_SUCCESS = 0.5;

export interface RecoveryPace {
  rate: number;
  /** Requests that the time so far allows, and that have not been made. */
  credit: number;
  steppedAt: number;
  restingUntil: number;
}

/**
 * What a released delivery showed of its receiver. A refusal concerns one delivery, and so is `neutral`.
 * `still_failing` comes from a destination whose previous delivery failed too.
 */
export type RecoverySign =
  | { type: 'good' | 'neutral' | 'failing' | 'still_failing' }
  | { type: 'limited'; waitMs: number };

export function isBadSign({ type }: RecoverySign): boolean {
  return type !== 'good' && type !== 'neutral';
}

export function mostAtOnce(rate: number): number {
  return Math.min(MOST_RECOVERING_AT_ONCE, Math.ceil(rate / 2));
}

/** Addresses that stay broken must not keep the others of their origin, in any workspace, at the least rate. */
function rateAfter(rate: number, signs: RecoverySign[]): number {
  const bad = signs.filter(isBadSign);
  if (bad.some(({ type }) => type !== 'still_failing')) return rate / 2;
  const raised = rate + signs.filter(({ type }) => type === 'good').length * GAIN_PER_SUCCESS;
  return bad.length > 0 ? Math.min(raised, Math.max(rate / 2, RECOVERY_RATE.first)) : raised;
}

/** The pace at `now`, after the signs that have come since its last step. */
export function paceAfter(pace: RecoveryPace, signs: RecoverySign[], now: number): RecoveryPace {
  // A paused destination can keep a pace for weeks, and what the host could take then says nothing of today.
  const most = now - pace.steppedAt > LONGEST_RECOVERY_REST ? RECOVERY_RATE.first : RECOVERY_RATE.most;
  const rate = Math.min(Math.max(rateAfter(pace.rate, signs), RECOVERY_RATE.least), most);
  const asked = signs.map((sign) => (sign.type === 'limited' ? now + sign.waitMs : 0));
  const restingUntil = Math.min(Math.max(pace.restingUntil, ...asked), now + LONGEST_RECOVERY_REST);
  const earned = (rate * Math.max(0, now - pace.steppedAt)) / SECOND;
  // The fraction is kept, or a rate that does not divide into whole steps would be rounded down.
  const credit = restingUntil > now ? 0 : Math.min(pace.credit + earned, mostAtOnce(rate) + 1);
  return { rate, credit, steppedAt: now, restingUntil };
}

/** How many more requests may start while `underWay` have not ended. */
export function roomIn({ rate, credit }: RecoveryPace, underWay: number): number {
  return Math.max(0, Math.min(Math.floor(credit), mostAtOnce(rate) - underWay));
}

/** A destination that keeps failing sits out, so that it does not slow the others of its origin. */
export function restAfter(strikes: number): number {
  return strikes === 0 ? 0 : Math.min(SECOND * 2 ** (strikes - 1), LONGEST_RECOVERY_REST);
}

/** Deals `room` out one at a time and in order, to each no more than it can take. */
export function dealInTurn(room: number, most: number[]): number[] {
  const dealt = most.map(() => 0);
  for (let round = 0, left = room; round < room; round++) {
    most.forEach((canTake, i) => {
      if (left === 0 || canTake <= round) return;
      dealt[i] = round + 1;
      left--;
    });
  }
  return dealt;
}
