import { fromJson, given, newId, NOW, sql, type Flag, type Json, type SqlQueries } from '@waybill/database';
import type { Progress } from '@waybill/destinations';
import { isGivenUp, type DeliveryEvent } from '@waybill/domain';
import { UNCLAIMED } from '../outbox/change-state';
import { LEASE_MS, type Claim, type Reserved } from './claim';

const COLUMNS = { delivery: 'uuid', revision: 'uuid', interrupted: 'int', counted: 'int' } as const;

interface ClaimedRow {
  id: string;
  submission_id: string | null;
  event: DeliveryEvent;
  resend: number;
  chosen: Flag | null;
  only_if_missing: Flag | null;
  attempts: number;
  progress: Json<Progress> | null;
  queued_at: number;
}

/**
 * An attempt is counted when it is claimed, so one that a crash cuts off still shows in the history. A row that was
 * changed since it was found, by a resubmit or a repair, is left for the next round.
 */
export async function claimDeliveries(tx: SqlQueries, reserved: Reserved[], now: number): Promise<Claim[]> {
  if (reserved.length === 0) return [];
  const token = newId();
  const wanted = reserved.map(({ deliveryId, revisionId, interruptions }) => ({
    delivery: deliveryId,
    revision: revisionId,
    interrupted: interruptions,
    // One that is claimed only to be failed makes no further attempt.
    counted: isGivenUp({ interruptions }) ? 0 : 1,
  }));
  const rows = await tx.query<ClaimedRow>(sql`
    update deliveries
    set lease_token = ${token}, lease_until = ${NOW} + ${LEASE_MS}, leased_revision_id = revision_id,
      attempts = attempts + counted, attempts_used = attempts_used + counted, interruptions = interrupted
    from ${given(COLUMNS, wanted)}
    where id = delivery and state in ('queued', 'retrying') and ${UNCLAIMED} and revision_id is not distinct from revision
    returning id, submission_id, event, resend, chosen, only_if_missing, attempts, progress, queued_at`);
  const claimed = new Map(rows.map((row) => [row.id, row]));
  return reserved.flatMap((candidate) => {
    const row = claimed.get(candidate.deliveryId);
    if (!row) return [];
    // Here and wherever each row passes, the spread comes last: on Node 20, an object that begins with one and
    // adds keys gets a hidden class of its own, which makes it about 30 times as costly.
    return {
      token,
      attemptNumber: row.attempts,
      waitedMs: Math.max(0, now - row.queued_at),
      submissionId: row.submission_id,
      event: row.event,
      resend: row.resend,
      chosen: Boolean(row.chosen),
      onlyIfMissing: Boolean(row.only_if_missing),
      progress: readProgress(row.progress),
      ...candidate,
    };
  });
}

/** Damaged progress is as good as none: the kind starts over, and looks before it writes where it can. */
export function readProgress(stored: Json<Progress> | null): Progress | null {
  try {
    return fromJson(stored);
  } catch {
    return null;
  }
}
