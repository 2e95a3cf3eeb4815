// An alert has a message for each route. The second route's is claimed under a lease, as deliveries are.
import type { AlertMessage } from '@waybill/contracts';
import {
  AlertEntity,
  among,
  AlertMessageEntity,
  fromJson,
  newId,
  sql,
  type Json,
  type Queries,
} from '@waybill/database';
import type { AlertReason, Problem } from '@waybill/domain';
import { ALERT_LEASE_MS, isDue } from './outbox';

interface AlertFacts {
  alertId: string;
  workspaceId: string;
  destinationId: string;
  raisedAt: number;
  timeZone: string;
}

export interface ClaimedMessage extends AlertFacts {
  id: string;
  token: string;
  attempts: number;
  sentTo: string[];
  problem: Problem | null;
}

export interface Settlement {
  state: AlertMessage['status'];
  sentTo: string[];
  problem: Problem | null;
  dueAt?: number | null;
}

/** Of the workers that pick the same row, one finds it still due when it comes to write. */
export async function claimMessage(queries: Queries, now: number): Promise<ClaimedMessage | null> {
  for (;;) {
    const [due] = await queries.query<AlertFacts & { id: string }>(sql`
      select alert_messages.id, alert_id as "alertId", workspace_id as "workspaceId",
        destination_id as "destinationId", raised_at as "raisedAt", time_zone as "timeZone"
      from alert_messages join alerts on alerts.id = alert_id join workspaces on workspaces.id = workspace_id
      where route = 'second' and due_at is not null and ${isDue(now)} order by due_at limit 1`);
    if (!due) return null;
    const token = newId();
    const [won] = await queries.query<{
      attempts: number;
      sent_to: Json<string[]>;
      problem: Json<Problem> | null;
    }>(sql`
      update alert_messages set lease_token = ${token}, due_at = ${now + ALERT_LEASE_MS}, attempts = attempts + 1
      where id = ${due.id} and ${isDue(now)} returning attempts, sent_to, problem`);
    if (won)
      return {
        ...due,
        token,
        attempts: won.attempts,
        sentTo: fromJson(won.sent_to),
        problem: fromJson(won.problem),
      };
  }
}

export async function renewLease(
  queries: Queries,
  { id, token }: ClaimedMessage,
  now: number,
): Promise<void> {
  await queries.em.nativeUpdate(
    AlertMessageEntity,
    { id, leaseToken: token },
    { dueAt: now + ALERT_LEASE_MS },
  );
}

export async function settleMessage(
  queries: Queries,
  { id, token }: ClaimedMessage,
  { state, sentTo, problem, dueAt = null }: Settlement,
): Promise<void> {
  await queries.em.nativeUpdate(
    AlertMessageEntity,
    { id, leaseToken: token },
    { state, sentTo, problem, dueAt, leaseToken: null },
  );
}

/** The trouble may have changed since the alert was raised, and the list of alerts shows what was said. */
export async function restateReason(queries: Queries, alertId: string, reason: AlertReason): Promise<void> {
  await queries.em.nativeUpdate(AlertEntity, { id: alertId, reason: { $ne: reason } }, { reason });
}

/** Of alerts whose cause has gone. Where one has told nobody, the day's one alert is free again for later trouble. */
export async function forgetUntold(queries: Queries, alertIds: string[]): Promise<void> {
  await queries.query(sql`delete from alerts where id ${among(alertIds)}
    and not exists (select 1 from alert_messages where alert_id = alerts.id and state <> 'cancelled')`);
}
