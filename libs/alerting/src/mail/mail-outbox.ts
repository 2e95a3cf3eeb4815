import { Injectable } from '@nestjs/common';
import { Database } from '@waybill/database';
import { findTroubles, inPages } from '@waybill/delivery';
import { DestinationKinds, layOut, Mailer } from '@waybill/destinations';
import { DAY } from '@waybill/domain';
import { log, Settings } from '@waybill/settings';
import { hasExpired, waitAfter, type Claim, type Outbox } from '../sending/outbox';
import { Reports } from '../sending/reports';
import { addressDueAlerts, contactBook } from './addressing';
import { Causes } from './causes';
import { alertLetter, allClearLetter, pathName, type Letter, type Setting } from './mail-wording';
import {
  claimMail,
  discardMail,
  entriesOf,
  isStillLeased,
  mailboxOf,
  markSent,
  putOff,
  removeEntries,
  renewMail,
  withMailsOf,
  type ClaimedMail,
  type Departure,
  type Entry,
  type Named,
} from './mails';

interface Written extends Letter {
  /** A repeat that tells of the same alerts gets the same Message-ID. One that tells of more must not. */
  key: string;
  named: Named[];
}

/** Mails of alerts, and the notices that all has arrived. Each is written from the state at the time of its attempt. */
@Injectable()
export class MailOutbox implements Outbox {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly kinds: DestinationKinds,
    private readonly reports: Reports,
    private readonly causes: Causes,
    private readonly mailer: Mailer,
  ) {}

  prepare(now: number): Promise<boolean> {
    return addressDueAlerts(this.database, now);
  }

  async claim(now: number): Promise<Claim | null> {
    const mail = await claimMail(this.database, now);
    return (
      mail && {
        renew: (at) => renewMail(this.database, mail, at),
        send: (time, signal) => this.send(mail, time, signal),
      }
    );
  }

  private async send(mail: ClaimedMail, time: () => number, signal: AbortSignal): Promise<void> {
    const { id, workspaceId, recipient, kind, timeZone } = mail;
    const now = time();
    const setting = {
      now,
      timeZone,
      activityUrl: `${this.settings.publicUrl}/activity?workspace=${workspaceId}`,
    };
    const written = await (kind === 'all_clear'
      ? this.writeAllClear(mail, setting)
      : this.writeAlerts(mail, setting));
    if (!written) return withMailsOf(this.database, workspaceId, (tx) => discardMail(tx, mail, now));

    const { key, subject, blocks, named } = written;
    const { failure } = await this.mailer.send({ to: recipient, key, subject, ...layOut(blocks) }, signal);
    log.info(
      { mailId: id, route: 'email', kind, alerts: named.length, cause: failure?.problem.code },
      failure ? 'alert not sent' : 'alert sent',
    );
    if (failure)
      return putOff(this.database, mail, failure.problem, time() + waitAfter(mail.attempts, failure));
    await withMailsOf(this.database, workspaceId, (tx) => markSent(tx, mail, named, now));
  }

  /** Takes out the alerts that no longer belong in the mail. Null when none is left. */
  private async writeAlerts(mail: ClaimedMail, setting: Setting): Promise<Written | null> {
    const { now, timeZone } = setting;
    const entries = await entriesOf(this.database, mail.id);
    const reports = await this.reports.about(
      entries.map(({ destinationId }) => destinationId),
      now,
    );
    const isContact = this.contactCheck(mail);
    const leaving: Record<Departure, string[]> = { expired: [], cancelled: [], readdressed: [] };
    const named: Named[] = [];
    const staying = new Set<string>();
    for (const entry of entries) {
      const { alertId, destinationId, raisedAt } = entry;
      const report = reports.get(destinationId);
      if (hasExpired(raisedAt, now, timeZone)) leaving.expired.push(alertId);
      else if (!report) leaving.cancelled.push(alertId);
      else if (!(await isContact(entry))) leaving.readdressed.push(alertId);
      else {
        named.push({ alertId, reason: report.reason, oldestFailureAt: report.oldestFailureAt });
        staying.add(destinationId);
      }
    }
    for (const why of ['expired', 'cancelled', 'readdressed'] as const)
      for await (const alertIds of inPages(leaving[why]))
        await withMailsOf(this.database, mail.workspaceId, async (tx) => {
          if (await isStillLeased(tx, mail)) await removeEntries(tx, mail.id, alertIds, why, now);
        });
    if (named.length === 0) return null;

    const told = [...staying].flatMap((destinationId) => reports.get(destinationId) ?? []);
    const [widest, ...others] = await this.causes.of(mail, told);
    const key = `alert:${named.map(({ alertId }) => alertId).join()}`;
    return widest ? { ...alertLetter([widest, ...others], setting), key, named } : null;
  }

  /** Null when it would mislead by now: it is a day old, or trouble has come back. */
  private async writeAllClear(mail: ClaimedMail, setting: Setting): Promise<Written | null> {
    if (setting.now - mail.createdAt > DAY) return null;
    const isContact = this.contactCheck(mail);
    const theirs = new Map<string, Entry>();
    for (const entry of await entriesOf(this.database, mail.id))
      if (await isContact(entry)) theirs.set(entry.destinationId, entry);

    const names: string[] = [];
    for await (const ids of inPages([...theirs.keys()])) {
      if ((await findTroubles(this.database, ids, setting.now)).length > 0) return null;
      const page = ids.flatMap((id) => theirs.get(id) ?? []);
      const describe = await this.kinds.describeInForms(
        this.database,
        page.map(({ formId }) => formId),
      );
      names.push(
        ...page.map(({ formName, destinationId }) => pathName(formName, describe(destinationId).label)),
      );
    }
    if (names.length === 0) return null;
    const letter = allClearLetter(names, await this.causes.troubledFormCount(mail), setting);
    return { ...letter, key: `all-clear:${mail.id}`, named: [] };
  }

  /** Contacts are looked up afresh, so that correcting a form's address lets the day's alert through. */
  private contactCheck({ recipient }: ClaimedMail): (entry: Entry) => Promise<boolean> {
    const contactsOf = contactBook(this.database);
    return async ({ formId }) => (await contactsOf(formId)).map(mailboxOf).includes(mailboxOf(recipient));
  }
}
