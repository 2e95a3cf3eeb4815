import { setMaxListeners } from 'node:events';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import type { AlertRoute } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { formContacts, layOut, Mailer } from '@waybill/destinations';
import { displayDay, MINUTE, SECOND, type Problem } from '@waybill/domain';
import { ownTurn } from '@waybill/runtime';
import { log } from '@waybill/settings';
import {
  claimMessage,
  LONGEST_WAIT_MS,
  restateReason,
  settleMessage,
  withdrawAlert,
  type ClaimedMessage,
} from './messages';
import { Reports } from './reports';
import { SecondRoutes } from './second-routes';
import { alertNotification, type Notification } from './wording';

/** Mail servers allow few connections; second routes are each workspace's own, and one may hang. */
const AT_ONCE: Record<AlertRoute, number> = { email: 3, second: 16 };
const SHUTDOWN_GRACE_MS = 3 * SECOND;

interface Attempted {
  sentTo: string[];
  problem: Problem | null;
  /** It will go on failing until a person changes something. */
  final?: boolean;
}

/** Sends stored alerts, and retries them for the rest of their day. */
@Injectable()
export class AlertSender implements OnModuleDestroy {
  private stopping = false;
  private readonly cutOff = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly reports: Reports,
    private readonly mailer: Mailer,
    private readonly routes: SecondRoutes,
  ) {
    setMaxListeners(0, this.cutOff.signal);
  }

  /** Sends as many as may be in flight at once, and says whether there were any. */
  async sendDue(route: AlertRoute, now: number): Promise<boolean> {
    const messages: ClaimedMessage[] = [];
    while (!this.stopping && messages.length < AT_ONCE[route]) {
      const message = await claimMessage(this.database, route, now);
      if (!message) break;
      messages.push(message);
    }
    // One that throws is tried again when its lease runs out.
    const logged = (error: unknown) => log.error({ route, err: error }, 'sending an alert failed');
    await Promise.all(messages.map((message) => this.send(route, message, now).catch(logged)));
    await ownTurn();
    return messages.length > 0;
  }

  /** A send that is cut off may be repeated, so those in flight get a moment to finish. */
  onModuleDestroy(): void {
    this.stopping = true;
    setTimeout(() => this.cutOff.abort(), SHUTDOWN_GRACE_MS).unref();
  }

  private async send(route: AlertRoute, message: ClaimedMessage, now: number): Promise<void> {
    const { alertId, timeZone } = message;
    if (displayDay(message.raisedAt, timeZone) < displayDay(now, timeZone)) {
      const state = message.sentTo.length > 0 ? 'sent' : 'expired';
      return settleMessage(this.database, message, { ...message, state });
    }
    const report = await this.reports.about(message.destinationId, now);
    if (!report) return withdrawAlert(this.database, message);
    await restateReason(this.database, alertId, report.reason);

    const notification = alertNotification(alertId, report, now, timeZone);
    const attempted = await (route === 'email'
      ? this.mail(message, notification)
      : this.post(message, notification));
    if (!attempted) return settleMessage(this.database, message, { ...message, state: 'cancelled' });
    log.info(
      { alertId, route, cause: attempted.problem?.code },
      attempted.problem ? 'alert not sent' : 'alert sent',
    );
    if (!attempted.problem) return settleMessage(this.database, message, { ...attempted, state: 'sent' });
    const wait = Math.min(SECOND * 2 ** message.attempts, attempted.final ? LONGEST_WAIT_MS : MINUTE);
    return settleMessage(this.database, message, { ...attempted, state: 'pending', dueAt: now + wait });
  }

  /** The recipients are looked up afresh, so that correcting the form's address lets the day's alert through. */
  private async mail(
    { formId, sentTo }: ClaimedMessage,
    { id, subject, blocks }: Notification,
  ): Promise<Attempted> {
    const untold = (await formContacts(this.database, formId)).filter((to) => !sentTo.includes(to));
    const mail = { key: `alert:${id}`, subject, ...layOut(blocks) };
    const results = await Promise.all(
      untold.map((to) => this.mailer.send({ ...mail, to }, this.cutOff.signal)),
    );
    const failure = results.find((result) => result.failure)?.failure;
    return {
      sentTo: [...sentTo, ...untold.filter((_, i) => !results[i]?.failure)],
      problem: failure?.problem ?? null,
      final: failure?.final,
    };
  }

  /** Null when the workspace has removed its second route meanwhile. */
  private async post({ workspaceId }: ClaimedMessage, notification: Notification): Promise<Attempted | null> {
    const route = await this.routes.find(workspaceId);
    if (!route) return null;
    const problem = await this.routes.post(route, notification, this.cutOff.signal);
    return { sentTo: problem ? [] : [route.url.host], problem };
  }
}
