import { among, given, lockRows, sql, toJson, type SqlQueries } from '@waybill/database';
import { afterAttempt, displayDay, isGivenUp, SKIP_REASONS, type Problem } from '@waybill/domain';
import { recordArrivals } from '../outbox/arrivals';
import { LEASE_ENDED, skipDeliveries } from '../outbox/change-state';
import { afterSettle, countInDay, supersedeEarlier, type Settled } from './after-settle';
import type { Finished } from './claim';
import type { LockedDestination } from './lock-destination';
import { recordAttempts, type Ended } from './record-attempts';
import { settleSlots } from './send-slots';
import { endThrottle } from './throttle';

interface CurrentRow {
  id: string;
  lease_token: string | null;
  /** Null once the response is deleted. */
  revision_id: string | null;
  attempts_used: number;
  rate_limits: number;
  budget_started_at: number;
}

const COLUMNS = {
  id: 'uuid',
  state: 'text',
  attempts_used: 'int',
  rate_limits: 'int',
  due_at: 'bigint',
  delivered_on: 'text',
  http_status: 'int',
  problem: 'text',
  detail: 'text',
  progress: 'text',
} as const;

async function applyTransitions(
  tx: SqlQueries,
  settled: Settled[],
  now: number,
  today: string,
): Promise<void> {
  const rows = settled.map(({ claim, outcome, erased, transition }) => ({
    id: claim.deliveryId,
    state: transition.state,
    attempts_used: transition.attemptsUsed,
    rate_limits: transition.rateLimits,
    due_at: transition.dueAt,
    delivered_on: transition.state === 'delivered' && claim.event !== 'test' ? today : null,
    http_status: outcome.httpStatus ?? null,
    problem: toJson(transition.problem),
    detail: erased || !['retrying', 'failed'].includes(transition.state) ? null : (outcome.detail ?? null),
    progress: erased ? null : toJson(outcome.progress ?? claim.progress),
  }));
  await tx.query(sql`
    update deliveries set state = given.state, attempts_used = given.attempts_used, due_at = given.due_at,
      delivered_on = given.delivered_on, last_http_status = given.http_status, problem = given.problem,
      detail = given.detail, progress = given.progress, rate_limits = given.rate_limits, interruptions = 0,
      ${LEASE_ENDED}, changed_at = ${now}
    from ${given(COLUMNS, rows)} where deliveries.id = given.id`);
}

interface Skip {
  id: string;
  reason: Problem;
}

async function skipEach(tx: SqlQueries, skips: Skip[]): Promise<void> {
  for (const reason of new Set(skips.map((skip) => skip.reason))) {
    const ids = skips.filter((skip) => skip.reason === reason).map(({ id }) => id);
    await skipDeliveries(tx, sql`id ${among(ids)}`, reason);
  }
}

/**
 * Moves the deliveries of finished attempts on. An attempt whose claim has passed to another worker has ended too,
 * and belongs in the history, but changes nothing.
 */
async function moveOn(
  tx: SqlQueries,
  destination: LockedDestination,
  finished: Finished[],
): Promise<{ ended: Ended[]; settled: Settled[] }> {
  const { now } = destination;
  const rows = await tx.query<CurrentRow>(sql`
    select id, lease_token, revision_id, attempts_used, rate_limits, budget_started_at from deliveries
    where id ${among(finished.map(({ claim }) => claim.deliveryId))} ${lockRows('deliveries')}`);
  const current = new Map(rows.map((row) => [row.id, row]));

  const ended: Ended[] = [];
  const settled: Settled[] = [];
  const handedBack: { id: string; unused: number; uncounted: number; later: number | null }[] = [];
  const toSkip: Skip[] = [];
  for (const { outcome, ...attempt } of finished) {
    const row = current.get(attempt.claim.deliveryId);
    if (!row) continue;
    const stillOurs = row.lease_token === attempt.claim.token;
    if (!outcome) {
      const unused = isGivenUp(attempt.claim) ? 0 : 1;
      const later = attempt.postponedMs ? now + attempt.postponedMs : null;
      if (stillOurs) handedBack.push({ id: row.id, unused, uncounted: attempt.unsent ? unused : 0, later });
      // A resubmit may have brought other answers since, and those get a turn of their own.
      if (stillOurs && attempt.skipReason && row.revision_id === attempt.claim.revisionId)
        toSkip.push({ id: row.id, reason: attempt.skipReason });
      continue;
    }
    const result = { outcome, erased: row.revision_id === null, ...attempt };
    ended.push(result);
    if (!stillOurs) continue;
    const lapsed = result.erased
      ? SKIP_REASONS.responseDeleted
      : destination.enabled
        ? null
        : SKIP_REASONS.turnedOff;
    const budget = { attemptsUsed: row.attempts_used, startedAt: row.budget_started_at };
    const { event } = attempt.claim;
    const attempted = { event, schedule: destination.retry, budget, rateLimits: row.rate_limits, lapsed };
    settled.push({ transition: afterAttempt(attempted, outcome, now, Math.random()), ...result });
  }

  if (handedBack.length > 0) {
    await tx.query(sql`
      update deliveries set ${LEASE_ENDED}, attempts_used = attempts_used - unused, attempts = attempts - uncounted,
        due_at = coalesce(later, due_at)
      from ${given({ id: 'uuid', unused: 'int', uncounted: 'int', later: 'bigint' }, handedBack)}
      where deliveries.id = given.id`);
  }
  await skipEach(tx, toSkip);
  await recordArrivals(
    tx,
    ended.flatMap(({ claim: { submissionId, event, onlyIfMissing: asPast }, reached, erased }) =>
      submissionId && reached?.length && !erased ? { submissionId, event, targets: reached, asPast } : [],
    ),
  );
  if (settled.length > 0) {
    const today = displayDay(now, destination.timeZone);
    await applyTransitions(tx, settled, now, today);
    await countInDay(tx, destination.id, today, settled);
    await supersedeEarlier(tx, settled);
  }
  return { ended, settled };
}

/** A wait that was asked for under earlier settings may be another address's. If it still holds, we are told again. */
function withoutOutdatedWait(attempt: Finished, { sealedConfig }: LockedDestination): Finished {
  const { outcome } = attempt;
  if (outcome?.type !== 'rate_limited' || attempt.sealedConfig === sealedConfig) return attempt;
  return { ...attempt, outcome: { ...outcome, waitMs: 0 } };
}

/** Records finished attempts, with all that follows from them. Returns the destination as it is now. */
export async function settleDeliveries(
  tx: SqlQueries,
  destination: LockedDestination,
  finished: Finished[],
): Promise<LockedDestination> {
  if (finished.length === 0) return destination;
  const results = finished.map((attempt) => withoutOutdatedWait(attempt, destination));
  const { ended, settled } = await moveOn(tx, destination, results);
  await recordAttempts(tx, ended);
  const after = settled.length > 0 ? await afterSettle(tx, destination, settled) : destination;
  if (!(await settleSlots(tx, destination.id, finished))) return after;
  await endThrottle(tx, destination.id);
  return { ...after, throttledUntil: null };
}

/** For a result that could not be recorded in full. It keeps only what decides whether the delivery goes again. */
export async function settleEssentials(
  tx: SqlQueries,
  destination: LockedDestination,
  finished: Finished[],
): Promise<LockedDestination> {
  const bare = finished.map(({ outcome, ...attempt }) => ({
    ...attempt,
    outcome: outcome && { ...outcome, detail: undefined, httpStatus: undefined, progress: undefined },
  }));
  await moveOn(tx, destination, bare);
  return destination;
}
