// Puts each alert that has come due into a mail for each of its form's contacts.
import { among, Database, fromJson, lockRows, newId, sql, type Json, type Queries } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { formContacts } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { isDue } from '../sending/outbox';
import { addEntries, concludeMessages, createMail, mailboxOf, withMailsOf, type Recipient } from './mails';

/** After a first mail, the same recipient's alerts wait this long for one another. */
export const SHARING_MS = 2 * MINUTE;
const ALERTS_A_BATCH = 200;

interface Due {
  alertId: string;
  formId: string;
  sentTo: Json<string[]>;
}

/** Looks each form's contacts up once. */
export function contactBook(queries: Queries): (formId: string) => Promise<string[]> {
  const known = new Map<string, string[]>();
  return async (formId) => {
    const contacts = known.get(formId) ?? (await formContacts(queries, formId));
    known.set(formId, contacts);
    return contacts;
  };
}

const mailsTo = ({ workspaceId, recipient }: Recipient) =>
  sql`from alert_mails where workspace_id = ${workspaceId} and mailbox = ${mailboxOf(recipient)}`;

/** The mail that this recipient's next alert belongs in, and whether it can take any number. */
async function nextMail(tx: Queries, to: Recipient, now: number): Promise<{ id: string; isShared: boolean }> {
  // The lock keeps a worker from claiming it, and reading its entries, before the new ones are there.
  const [open] = await tx.query<{ id: string }>(sql`
    select id ${mailsTo(to)} and kind = 'shared' and due_at is not null and lease_token is null
    limit 1 ${lockRows('alert_mails')}`);
  if (open) return { id: open.id, isShared: true };

  // While the first mail cannot be sent, all that follows it collects in one more.
  const [first] = await tx.query<{ storyId: string; createdAt: number }>(sql`
    select story_id as "storyId", created_at as "createdAt" ${mailsTo(to)} and kind = 'first'
      and ((created_at > ${now - SHARING_MS} and created_at <= ${now + SHARING_MS}) or problem is not null)
    order by created_at desc limit 1`);
  const mail = first
    ? ({
        kind: 'shared',
        storyId: first.storyId,
        dueAt: Math.min(first.createdAt, now) + SHARING_MS,
      } as const)
    : ({ kind: 'first', storyId: newId(), dueAt: now } as const);
  return { id: await createMail(tx, { ...to, ...mail }, now), isShared: Boolean(first) };
}

/** Each contact's alerts, but for those that they have had or that are on their way to them. */
async function byRecipient(tx: Queries, due: Due[]): Promise<{ recipient: string; alertIds: string[] }[]> {
  const mailed = await tx.query<{ alert_id: string; mailbox: string }>(sql`
    select alert_id, mailbox from alert_mail_entries join alert_mails on alert_mails.id = mail_id
    where alert_id ${among(due.map(({ alertId }) => alertId))}`);
  const contactsOf = contactBook(tx);
  const untold = new Map<string, { recipient: string; alertIds: string[] }>();
  for (const { alertId, formId, sentTo } of due) {
    const told = [
      ...fromJson(sentTo).map(mailboxOf),
      ...mailed.filter(({ alert_id }) => alert_id === alertId).map(({ mailbox }) => mailbox),
    ];
    for (const recipient of await contactsOf(formId)) {
      const mailbox = mailboxOf(recipient);
      if (told.includes(mailbox)) continue;
      const theirs = untold.get(mailbox) ?? { recipient, alertIds: [] };
      theirs.alertIds.push(alertId);
      untold.set(mailbox, theirs);
    }
  }
  return [...untold.values()];
}

async function address(tx: Queries, workspaceId: string, alertIds: string[], now: number): Promise<void> {
  const won = await tx.query<{ alert_id: string }>(sql`
    update alert_messages set due_at = null, lease_token = null, problem = null
    where alert_id ${among(alertIds)} and route = 'email' and ${isDue(now)} returning alert_id`);
  const wonIds = won.map(({ alert_id }) => alert_id);
  const due = await tx.query<Due>(sql`
    select alert_id as "alertId", form_id as "formId", sent_to as "sentTo"
    from alert_messages join alerts on alerts.id = alert_id
    where alert_id ${among(wonIds)} and route = 'email' order by raised_at, alert_id`);
  for (const { recipient, alertIds: waiting } of await byRecipient(tx, due)) {
    while (waiting.length > 0) {
      const { id, isShared } = await nextMail(tx, { workspaceId, recipient }, now);
      await addEntries(tx, id, waiting.splice(0, isShared ? waiting.length : 1));
    }
  }
  // With nobody left to tell, it is over.
  await concludeMessages(tx, wonIds, 'expired');
}

/** One batch. It says whether there were any. */
export async function addressDueAlerts(database: Database, now: number): Promise<boolean> {
  const due = await database.query<{ alertId: string; workspaceId: string }>(sql`
    select alert_id as "alertId", (select workspace_id from alerts where id = alert_id) as "workspaceId"
    from alert_messages where route = 'email' and due_at is not null and ${isDue(now)}
    order by due_at limit ${ALERTS_A_BATCH}`);
  for (const workspaceId of new Set(due.map((each) => each.workspaceId))) {
    const alertIds = due.filter((each) => each.workspaceId === workspaceId).map(({ alertId }) => alertId);
    await withMailsOf(database, workspaceId, (tx) => address(tx, workspaceId, alertIds, now));
    await ownTurn();
  }
  return due.length > 0;
}
