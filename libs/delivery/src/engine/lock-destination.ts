import type { DestinationKindName } from '@waybill/contracts';
import { lockRows, NOW, sql, type Flag, type Json, type SqlQueries } from '@waybill/database';
import type { Condition, RetrySchedule, SendRate, Trigger } from '@waybill/domain';

export interface LockedDestination {
  id: string;
  formId: string;
  kind: DestinationKindName;
  connectionId: string | null;
  keyIndex: number;
  enabled: Flag;
  paused: Flag;
  retry: RetrySchedule;
  concurrency: number;
  ordered: Flag;
  rateLimit: Json<SendRate> | null;
  throttledUntil: number | null;
  throttledBy: string | null;
  triggers: Json<Trigger[]>;
  condition: Json<Condition> | null;
  sealedConfig: string;
  heldUntil: number | null;
  holdStreak: number;
  hanging: Flag;
  timeZone: string;
  /** The database's clock. */
  now: number;
}

/** Workers claim and settle for a destination one at a time, which is what makes its cap exact. */
export async function lockDestination(tx: SqlQueries, id: string): Promise<LockedDestination | undefined> {
  const [destination] = await tx.query<LockedDestination>(sql`
    select id, form_id as "formId", kind, connection_id as "connectionId", key_index as "keyIndex", enabled, paused,
      retry, concurrency, sealed_config as "sealedConfig", held_until as "heldUntil", hold_streak as "holdStreak",
      ordered, rate_limit as "rateLimit", throttled_until as "throttledUntil", throttled_by as "throttledBy",
      triggers, condition, hanging, ${NOW} as now,
      (select time_zone from workspaces where id = (select workspace_id from forms where id = form_id)) as "timeZone"
    from destinations where id = ${id} ${lockRows('destinations')}`);
  return destination;
}
