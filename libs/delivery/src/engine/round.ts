import { BATCH_ROWS, LOST, type SqlQueries } from '@waybill/database';
import type { DestinationKind } from '@waybill/destinations';
import { ALONE_AFTER, isProbing, SKIP_REASONS } from '@waybill/domain';
import { skipPendingOf } from '../outbox/change-state';
import type { Candidate, Claim, Finished, Reserved } from './claim';
import { claimDeliveries } from './claim-deliveries';
import { findCandidates, findNextInLine, readQueueState } from './find-due';
import { lockDestination, type LockedDestination } from './lock-destination';
import { renewLeases } from './renew-leases';
import { settleDeliveries } from './settle-deliveries';
import { Throttle, type TargetRate } from './throttle';

/** Windows of claims that a lane may take beyond those it can send at once. */
const WINDOWS_AHEAD = 7;

/** What a lane hands in and asks for. */
export interface RoundRequest {
  finished: Finished[];
  /** Its other claims. */
  held: Claim[];
  /** How many more it can take. */
  wanted: number;
  /** The receiver has been answering at once. */
  quick: boolean;
}

/** How a destination is to be sent to, as of its latest round. */
export interface SendLimits {
  destination: LockedDestination;
  /** Attempts that it may have in flight, across all workers. 0 while it is off, paused, held or throttled. */
  cap: number;
  /** Its claims go out together, as its one write in flight. */
  batched: boolean;
}

export interface Claimed extends SendLimits {
  claims: Claim[];
  /** It had a due row. */
  wasDue: boolean;
  /** When to look again, unless a finishing attempt will prompt that anyway. */
  wakeInMs: number | null;
}

export interface RoundHelpers {
  kindOf(destination: LockedDestination): DestinationKind | undefined;
  /** The limit that its kind knows its target to have. */
  targetRateOf(destination: LockedDestination): TargetRate | null;
  /** Makes room in memory for as many of the candidates as fit. */
  reserve(destination: LockedDestination, candidates: Candidate[]): Reserved[];
}

/** A delivery whose attempts keep being interrupted waits until nothing else is in flight, and then goes by itself. */
function withInterruptedAlone(candidates: Candidate[], inFlight: number): Candidate[] {
  const interrupted = candidates.findIndex(({ interruptions }) => interruptions >= ALONE_AFTER);
  if (interrupted < 0) return candidates;
  return candidates.slice(0, interrupted === 0 && inFlight === 0 ? 1 : interrupted);
}

async function claimWhatFits(
  tx: SqlQueries,
  helpers: RoundHelpers,
  destination: LockedDestination,
  { held, wanted, quick }: RoundRequest,
): Promise<Claimed> {
  const { id, ordered, now } = destination;
  const { batchSize, mayClaimAhead } = helpers.kindOf(destination) ?? {};
  const batched = batchSize !== undefined;
  const isWary = destination.hanging || isProbing(destination);
  const cap = isWary || ordered ? 1 : (batchSize ?? destination.concurrency);
  const { inFlight, interruptions, firstDueAt, nextDueAt } = await readQueueState(tx, id, now);
  const wasDue = firstDueAt !== null && firstDueAt <= now;
  const wakeInMs = nextDueAt === null ? null : nextDueAt - now;
  const nothing = { destination, cap, batched, claims: [], wasDue, wakeInMs };

  if (!wasDue) return nothing;

  const targetRate = helpers.targetRateOf(destination);
  const isLimited = destination.rateLimit !== null || targetRate !== null;
  // Only a lane that has the destination to itself can be trusted to keep the cap by itself.
  const ahead =
    quick && mayClaimAhead && !ordered && !isLimited && inFlight === held.length ? WINDOWS_AHEAD * cap : 0;
  const room = Math.min(wanted, cap + ahead - inFlight);
  if (room <= 0 || (batched && inFlight > 0) || interruptions >= ALONE_AFTER) return nothing;

  const candidates = await (ordered ? findNextInLine(tx, id) : findCandidates(tx, id, room));
  const ours = new Set(held.map(({ deliveryId }) => deliveryId));
  if (ordered ? ours.size > 0 : candidates.some(({ deliveryId }) => ours.has(deliveryId))) {
    // Our own leases have run out, as after a stall.
    await renewLeases(tx, held);
    return nothing;
  }
  const due = withInterruptedAlone(candidates, inFlight);
  const throttle = isLimited && due.length > 0 ? await Throttle.open(tx, destination, targetRate) : null;
  const reserved = helpers.reserve(destination, throttle ? due.slice(0, throttle.free) : due);
  const claims = await claimDeliveries(tx, reserved, now);
  const throttledUntil = throttle && (await throttle.spend(claims, due.length));
  if (throttledUntil !== null) return { ...nothing, claims, wakeInMs: Math.max(0, throttledUntil - now) };
  if (claims.length < reserved.length) return { ...nothing, claims, wakeInMs: 0 };
  return { ...nothing, claims, wakeInMs: claims.length < room ? wakeInMs : null };
}

/**
 * One transaction that hands in a destination's finished attempts and takes up new ones, so that a busy
 * destination costs one disk sync for a whole window. Null when the destination has been removed.
 */
export async function settleAndClaim(
  tx: SqlQueries,
  helpers: RoundHelpers,
  destinationId: string,
  request: RoundRequest,
): Promise<Claimed | null> {
  const locked = await lockDestination(tx, destinationId);
  if (!locked) return null;
  const destination = await settleDeliveries(tx, locked, request.finished);
  const { now, heldUntil, throttledUntil } = destination;
  const closed = { destination, cap: 0, batched: false, claims: [], wasDue: false, wakeInMs: null };

  if (!destination.enabled) {
    const skipped = await skipPendingOf(tx, destinationId, SKIP_REASONS.turnedOff);
    return { ...closed, wakeInMs: skipped.length === BATCH_ROWS ? 0 : null };
  }
  if (destination.paused || destination.sealedConfig === LOST) return closed;
  const opensAt = Math.max(heldUntil ?? 0, throttledUntil ?? 0);
  if (opensAt > now) return { ...closed, wakeInMs: opensAt - now };
  return claimWhatFits(tx, helpers, destination, request);
}
