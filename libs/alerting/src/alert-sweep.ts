import { Injectable } from '@nestjs/common';
import { among, Database, inBatches, newId, sql } from '@waybill/database';
import { findTroubles, troubleCandidates, type CandidateKind, type Trouble } from '@waybill/delivery';
import { alertDayDue, DAY, displayDay, SECOND } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { log } from '@waybill/settings';

/** Just resumed, or just after a long stop, a destination looks stalled until its first attempt has ended. */
export const STALL_GRACE = 35 * SECOND;
const KEPT_FOR = 90 * DAY;

interface Candidate {
  id: string;
  formId: string;
  workspaceId: string;
  timeZone: string;
  lastAlertAt: number | null;
  /** The day of the latest alert whose mail was called off because its cause had gone. */
  calledOffOn: string | null;
}

/** The second route has had today's alert, but nobody has been mailed, and the trouble may be back. */
const isCalledOffToday = ({ calledOffOn, timeZone }: Candidate, now: number) =>
  calledOffOn === displayDay(now, timeZone);

/** Raises the alerts that are due. It keeps nothing between sweeps, so any number of workers may run it. */
@Injectable()
export class AlertSweep {
  constructor(private readonly database: Database) {}

  async run(which: CandidateKind, now: number): Promise<void> {
    for await (const ids of troubleCandidates(this.database, which)) {
      const unalerted = await this.notYetAlertedToday(ids, now);
      for (const trouble of await findTroubles(this.database, [...unalerted.keys()], now)) {
        const candidate = unalerted.get(trouble.destinationId);
        if (!candidate) continue;
        const day = isCalledOffToday(candidate, now)
          ? candidate.calledOffOn
          : alertDayDue({ ...trouble, ...candidate }, now, candidate.timeZone);
        if (!day) continue;
        await this.raise(candidate, trouble, day, now);
        await ownTurn();
      }
    }
  }

  async purge(now: number): Promise<void> {
    await inBatches(async (size) => {
      const old = sql`select id from alerts where raised_at < ${now - KEPT_FOR} limit ${size}`;
      return (await this.database.query(sql`delete from alerts where id in (${old}) returning id`)).length;
    });
    // A day later, so that a mail outlasts every alert that joined it.
    await inBatches(async (size) => {
      const old = sql`select id from alert_mails where created_at < ${now - KEPT_FOR - DAY} limit ${size}`;
      return (await this.database.query(sql`delete from alert_mails where id in (${old}) returning id`))
        .length;
    });
  }

  private async notYetAlertedToday(ids: string[], now: number): Promise<Map<string, Candidate>> {
    // An alert that expired told nobody, so the next one does not wait for the morning as a reminder would.
    const found = await this.database.query<Candidate>(sql`
      select destinations.id, form_id as "formId", workspace_id as "workspaceId", time_zone as "timeZone",
        (select raised_at from alerts where destination_id = destinations.id
          and exists (select 1 from alert_messages where alert_id = alerts.id and state in ('pending', 'sent'))
          order by raised_at desc limit 1) as "lastAlertAt",
        (select day from alerts where destination_id = destinations.id
          and exists (select 1 from alert_messages where alert_id = alerts.id and route = 'email' and state = 'cancelled')
          order by raised_at desc limit 1) as "calledOffOn"
      from destinations join forms on forms.id = form_id join workspaces on workspaces.id = workspace_id
      where destinations.id ${among(ids)} and enabled`);
    const isToday = ({ lastAlertAt, timeZone }: Candidate) =>
      lastAlertAt !== null && displayDay(lastAlertAt, timeZone) >= displayDay(now, timeZone);
    return new Map(
      found
        .filter((candidate) => !isToday(candidate) || isCalledOffToday(candidate, now))
        .map((candidate) => [candidate.id, candidate]),
    );
  }

  /** Of the workers that race here, the unique key lets one through, and its messages commit with its row. */
  private async raise({ id, formId, workspaceId }: Candidate, { reason }: Trouble, day: string, now: number) {
    const alertId = newId();
    const dueAt = reason === 'stalled' ? now + STALL_GRACE : now;
    const raised = await this.database.transaction(async (tx) => {
      const inserted = await tx.query(sql`
        insert into alerts (id, workspace_id, form_id, destination_id, day, reason, raised_at)
        values (${alertId}, ${workspaceId}, ${formId}, ${id}, ${day}, ${reason}, ${now})
        on conflict do nothing returning id`);
      if (inserted.length === 0) {
        await tx.query(sql`update alert_messages set state = 'pending', due_at = ${dueAt} where state = 'cancelled'
          and alert_id in (select id from alerts where form_id = ${formId} and destination_id = ${id} and day = ${day})`);
        return false;
      }
      const second = await tx.query(sql`select 1 from second_routes where workspace_id = ${workspaceId}`);
      for (const route of second.length > 0 ? ['email', 'second'] : ['email']) {
        await tx.query(sql`insert into alert_messages (id, alert_id, route, state, due_at, sent_to)
          values (${newId()}, ${alertId}, ${route}, 'pending', ${dueAt}, '[]')`);
      }
      return true;
    });
    if (raised) log.info({ alertId, destinationId: id, reason }, 'alert raised');
  }
}
