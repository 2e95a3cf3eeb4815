// The outbox of alerts: a message for each route, claimed under a lease as deliveries are.
import type { AlertMessage, AlertRoute } from '@waybill/contracts';
import {
  AlertEntity,
  AlertMessageEntity,
  fromJson,
  newId,
  sql,
  type Json,
  type Queries,
} from '@waybill/database';
import { MINUTE, SECOND, type AlertReason, type Problem } from '@waybill/domain';

export const ALERT_LEASE_MS = 28 * SECOND;

export const LONGEST_WAIT_MS = 15 * MINUTE;

interface AlertFacts {
  alertId: string;
  workspaceId: string;
  formId: string;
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
export async function claimMessage(
  queries: Queries,
  route: AlertRoute,
  now: number,
): Promise<ClaimedMessage | null> {
  // One that is due later than any wait allows was put off before the clock went back.
  const isDue = sql`(due_at <= ${now} or due_at > ${now + 2 * LONGEST_WAIT_MS})`;
  for (;;) {
    const [due] = await queries.query<AlertFacts & { id: string }>(sql`
      select alert_messages.id, alert_id as "alertId", workspace_id as "workspaceId", form_id as "formId",
        destination_id as "destinationId", raised_at as "raisedAt", time_zone as "timeZone"
      from alert_messages join alerts on alerts.id = alert_id join workspaces on workspaces.id = workspace_id
      where route = ${route} and due_at is not null and ${isDue} order by due_at limit 1`);
    if (!due) return null;
    const token = newId();
    const [won] = await queries.query<{
      attempts: number;
      sent_to: Json<string[]>;
      problem: Json<Problem> | null;
    }>(sql`
      update alert_messages set lease_token = ${token}, due_at = ${now + ALERT_LEASE_MS}, attempts = attempts + 1
      where id = ${due.id} and ${isDue} returning attempts, sent_to, problem`);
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

/** Its cause has gone. If it has told nobody, the day's one alert is free again for later trouble. */
export async function withdrawAlert(queries: Queries, { alertId, token }: ClaimedMessage): Promise<void> {
  await queries.query(sql`
    update alert_messages
    set state = case when sent_to = '[]' then 'cancelled' else 'sent' end, due_at = null, lease_token = null
    where alert_id = ${alertId} and state = 'pending' and (lease_token is null or lease_token = ${token})`);
  await queries.query(sql`delete from alerts where id = ${alertId}
    and not exists (select 1 from alert_messages where alert_id = alerts.id and state <> 'cancelled')`);
}
