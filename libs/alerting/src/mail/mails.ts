// A mail has one recipient and one workspace, and an entry for each alert in it. It holds no text, which is written
// afresh for each attempt. An alert's email message stays pending, with no due time, while an unsent mail has it.
import {
  among,
  Database,
  fromJson,
  given,
  lockRows,
  newId,
  sql,
  toJson,
  type Json,
  type Queries,
  type Sql,
} from '@waybill/database';
import type { AlertReason, Problem } from '@waybill/domain';
import type { Reach } from '@waybill/forms';
import { lockWorkspace } from '../lock-workspace';
import { forgetUntold } from '../sending/messages';
import { ALERT_LEASE_MS, isDue } from '../sending/outbox';

/** A `first` mail goes at once. The alerts that follow it closely wait for a `shared` one. */
export type MailKind = 'first' | 'shared' | 'all_clear';

export interface Recipient {
  workspaceId: string;
  recipient: string;
}

export interface NewMail extends Recipient {
  kind: MailKind;
  storyId: string;
  dueAt: number;
}

export interface ClaimedMail extends Omit<NewMail, 'dueAt'> {
  id: string;
  token: string;
  attempts: number;
  createdAt: number;
  timeZone: string;
}

export interface Entry {
  alertId: string;
  formId: string;
  formName: string;
  destinationId: string;
  raisedAt: number;
}

export interface MailOfAlert {
  alertId: string;
  kind: MailKind;
  recipient: string;
  dueAt: number | null;
  attempts: number;
  problem: Problem | null;
  alertCount: number;
}

export const mailboxOf = (address: string): string => address.toLowerCase();

/** Whatever moves alerts into or out of a workspace's mails takes turns, so two workers never both send a first. */
export function withMailsOf<Result>(
  database: Database,
  workspaceId: string,
  work: (tx: Queries) => Promise<Result>,
): Promise<Result> {
  return database.transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    return work(tx);
  });
}

export async function createMail(tx: Queries, mail: NewMail, now: number): Promise<string> {
  const { workspaceId, recipient, kind, storyId, dueAt } = mail;
  const id = newId();
  await tx.query(sql`
    insert into alert_mails (id, workspace_id, kind, story_id, recipient, mailbox, created_at, due_at)
    values (${id}, ${workspaceId}, ${kind}, ${storyId}, ${recipient}, ${mailboxOf(recipient)}, ${now}, ${dueAt})`);
  return id;
}

export async function addEntries(tx: Queries, mailId: string, alertIds: string[]): Promise<void> {
  await tx.query(sql`insert into alert_mail_entries (mail_id, alert_id)
    select ${mailId}, id from alerts where id ${among(alertIds)}`);
}

/** Of the workers that pick the same mail, one finds it still due when it comes to write. */
export async function claimMail(queries: Queries, now: number): Promise<ClaimedMail | null> {
  for (;;) {
    const [due] = await queries.query<Omit<ClaimedMail, 'token' | 'attempts'>>(sql`
      select alert_mails.id, workspace_id as "workspaceId", recipient, kind, story_id as "storyId",
        alert_mails.created_at as "createdAt", time_zone as "timeZone"
      from alert_mails join workspaces on workspaces.id = workspace_id
      where due_at is not null and ${isDue(now)} order by due_at, alert_mails.id limit 1`);
    if (!due) return null;
    const token = newId();
    const [won] = await queries.query<{ attempts: number }>(sql`
      update alert_mails set lease_token = ${token}, due_at = ${now + ALERT_LEASE_MS}, attempts = attempts + 1
      where id = ${due.id} and ${isDue(now)} returning attempts`);
    if (won) return { ...due, ...won, token };
  }
}

const leased = ({ id, token }: ClaimedMail): Sql => sql`id = ${id} and lease_token = ${token}`;

export async function isStillLeased(tx: Queries, mail: ClaimedMail): Promise<boolean> {
  return (
    (await tx.query(sql`select 1 from alert_mails where ${leased(mail)} ${lockRows('alert_mails')}`)).length >
    0
  );
}

export async function renewMail(queries: Queries, mail: ClaimedMail, now: number): Promise<void> {
  await queries.query(sql`update alert_mails set due_at = ${now + ALERT_LEASE_MS} where ${leased(mail)}`);
}

export async function putOff(
  queries: Queries,
  mail: ClaimedMail,
  problem: Problem,
  dueAt: number,
): Promise<void> {
  await queries.query(sql`
    update alert_mails set due_at = ${dueAt}, lease_token = null, problem = ${toJson(problem)} where ${leased(mail)}`);
}

/** Oldest first. */
export function entriesOf(queries: Queries, mailId: string): Promise<Entry[]> {
  return queries.query(sql`
    select alert_id as "alertId", form_id as "formId", forms.name as "formName",
      destination_id as "destinationId", raised_at as "raisedAt"
    from alert_mail_entries join alerts on alerts.id = alert_id join forms on forms.id = form_id
    where mail_id = ${mailId} order by raised_at, alert_id`);
}

/** For a row of `alert_messages`. */
const isInMail = (which: Sql) => sql`exists (
  select 1 from alert_mail_entries join alert_mails on alert_mails.id = mail_id
  where alert_mail_entries.alert_id = alert_messages.alert_id and kind <> 'all_clear' and ${which})`;

const emailOf = (alertIds: string[]) =>
  sql`alert_id ${among(alertIds)} and route = 'email' and state = 'pending'`;

/** Ends the email message of each of these alerts that no mail has yet to take. Told to anyone, it has been sent. */
export async function concludeMessages(
  tx: Queries,
  alertIds: string[],
  untold: 'cancelled' | 'expired',
): Promise<void> {
  await tx.query(sql`
    update alert_messages
    set state = case when sent_to <> '[]' or ${isInMail(sql`alert_mails.due_at is null`)} then 'sent' else ${untold} end
    where ${emailOf(alertIds)} and due_at is null and not ${isInMail(sql`alert_mails.due_at is not null`)}`);
}

/** Why an alert leaves a mail unsent: its cause has gone, its day has ended, or its form has other contacts now. */
export type Departure = 'cancelled' | 'expired' | 'readdressed';

export async function removeEntries(
  tx: Queries,
  mailId: string,
  alertIds: string[],
  why: Departure,
  now: number,
): Promise<void> {
  await tx.query(
    sql`delete from alert_mail_entries where mail_id = ${mailId} and alert_id ${among(alertIds)}`,
  );
  if (why === 'readdressed') {
    await tx.query(sql`update alert_messages set due_at = ${now} where ${emailOf(alertIds)}`);
    return;
  }
  if (why === 'expired')
    await tx.query(sql`update alert_messages set problem = (select problem from alert_mails where id = ${mailId})
      where ${emailOf(alertIds)}`);
  await concludeMessages(tx, alertIds, why);
  await forgetUntold(tx, alertIds);
}

/** It has nothing left to say. If it was to be the first, the mail that waits behind it goes now in its place. */
export async function discardMail(tx: Queries, mail: ClaimedMail, now: number): Promise<void> {
  const gone = await tx.query(sql`delete from alert_mails where ${leased(mail)} returning id`);
  if (gone.length === 0 || mail.kind !== 'first') return;
  await tx.query(sql`update alert_mails set kind = 'first', created_at = ${now}, due_at = ${now}
    where story_id = ${mail.storyId} and kind = 'shared' and due_at is not null and lease_token is null`);
}

/** What a mail said of one alert. */
export interface Named {
  alertId: string;
  reason: AlertReason;
  oldestFailureAt: number | null;
}

const NAMED = { alert: 'uuid', said: 'text', failed_at: 'bigint' } as const;

/** Records that the mail, as it was written at `namedAt`, has been sent. */
export async function markSent(
  tx: Queries,
  mail: ClaimedMail,
  named: Named[],
  namedAt: number,
): Promise<void> {
  const sent = await tx.query(sql`
    update alert_mails set due_at = null, lease_token = null, problem = null, named = ${named.length},
      awaiting = ${named.length > 0}
    where ${leased(mail)} returning id`);
  if (sent.length === 0 || named.length === 0) return;
  const rows = named.map(({ alertId, reason, oldestFailureAt }) => ({
    alert: alertId,
    said: reason,
    failed_at: oldestFailureAt,
  }));
  await tx.query(sql`
    update alerts set reason = said, named_at = ${namedAt}, oldest_failure_at = failed_at
    from ${given(NAMED, rows)} where id = alert and named_at is null`);
  await concludeMessages(
    tx,
    named.map(({ alertId }) => alertId),
    'cancelled',
  );
}

/** For a row of `alert_mails`: how many of its alerts are about these forms. */
const entriesAbout = (formIds: readonly string[]) => sql`(
  select count(*) from alert_mail_entries join alerts on alerts.id = alert_id
  where mail_id = alert_mails.id and form_id ${among(formIds)})`;
const ENTRIES = sql`(select count(*) from alert_mail_entries where mail_id = alert_mails.id)`;

/** Why the latest of the alert mails that are being retried did not leave, but for those about hidden forms alone. */
export async function unsentMailProblem(
  queries: Queries,
  { workspaceId, hiddenFormIds = [] }: Reach,
): Promise<Problem | null> {
  const [unsent] = await queries.query<{ problem: Json<Problem> }>(sql`
    select problem from alert_mails
    where due_at is not null and problem is not null and workspace_id = ${workspaceId} and kind <> 'all_clear'
      and ${entriesAbout(hiddenFormIds)} < ${ENTRIES}
    order by due_at desc limit 1`);
  return unsent ? fromJson(unsent.problem) : null;
}

/** The mails that have, or will have, told of these alerts. */
export async function mailsOfAlerts(
  queries: Queries,
  alertIds: string[],
  hiddenFormIds: readonly string[],
): Promise<MailOfAlert[]> {
  const rows = await queries.query<Omit<MailOfAlert, 'problem'> & { problem: Json<Problem> | null }>(sql`
    select alert_id as "alertId", kind, recipient, due_at as "dueAt", attempts, problem,
      coalesce(named, ${ENTRIES}) - ${entriesAbout(hiddenFormIds)} as "alertCount"
    from alert_mail_entries join alert_mails on alert_mails.id = mail_id
    where alert_id ${among(alertIds)} and kind <> 'all_clear' order by mailbox`);
  return rows.map((row) => ({ ...row, problem: fromJson(row.problem) }));
}
