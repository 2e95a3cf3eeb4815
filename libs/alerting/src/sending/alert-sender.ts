import { setMaxListeners } from 'node:events';
import { Injectable, type BeforeApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import type { AlertRoute } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { layOut, Mailer } from '@waybill/destinations';
import { displayDay, MINUTE, SECOND, type Problem } from '@waybill/domain';
import { formContacts } from '@waybill/forms';
import { Clock, ownTurn, type Cancel } from '@waybill/runtime';
import { log } from '@waybill/settings';
import {
  ALERT_LEASE_MS,
  claimMessage,
  LONGEST_WAIT_MS,
  renewLease,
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
/** A mail server may take ten minutes to confirm one alert, so after this long the next ones go ahead of it. */
export const SLOW_AFTER_MS = 5 * SECOND;
/** The slow ones included. */
const MOST_IN_FLIGHT = 48;
const RENEW_EVERY_MS = ALERT_LEASE_MS / 4;
const SHUTDOWN_GRACE_MS = 3 * SECOND;

interface Attempted {
  sentTo: string[];
  problem: Problem | null;
  /** It will go on failing until a person changes something. */
  final?: boolean;
  /** How long a rate limit asks to be left alone. */
  waitMs?: number;
}

/** Sends stored alerts, and retries them for the rest of their day. */
@Injectable()
export class AlertSender implements OnModuleDestroy, BeforeApplicationShutdown {
  private stopping = false;
  private readonly cutOff = new AbortController();
  private readonly inFlight: Record<AlertRoute, Set<Promise<void>>> = { email: new Set(), second: new Set() };

  constructor(
    private readonly database: Database,
    private readonly reports: Reports,
    private readonly mailer: Mailer,
    private readonly routes: SecondRoutes,
    private readonly clock: Clock,
  ) {
    setMaxListeners(0, this.cutOff.signal);
  }

  /** Sends as many as may start at once, waits for all but the slow ones, and says whether there were any. */
  async sendDue(route: AlertRoute, now: number): Promise<boolean> {
    const inFlight = this.inFlight[route];
    const room = Math.min(AT_ONCE[route], MOST_IN_FLIGHT - inFlight.size);
    const messages: ClaimedMessage[] = [];
    while (!this.stopping && messages.length < room) {
      const message = await claimMessage(this.database, route, now);
      if (!message) break;
      messages.push(message);
    }
    const sends = messages.map((message) => {
      const send = this.sendUnderLease(route, message, now).finally(() => inFlight.delete(send));
      inFlight.add(send);
      return send;
    });
    await new Promise<void>((resolve) => {
      const cancel = this.clock.after(SLOW_AFTER_MS, resolve);
      void Promise.all(sends).then(() => (cancel(), resolve()));
    });
    await ownTurn();
    return messages.length > 0;
  }

  /** A send that is cut off may be repeated, so those in flight get a moment to finish. */
  onModuleDestroy(): void {
    this.stopping = true;
    setTimeout(() => this.cutOff.abort(), SHUTDOWN_GRACE_MS).unref();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(Object.values(this.inFlight).flatMap((sends) => [...sends]));
  }

  /** It never throws: a message whose send did is tried again when its lease runs out. */
  private async sendUnderLease(route: AlertRoute, message: ClaimedMessage, claimedAt: number): Promise<void> {
    const started = this.clock.now();
    const time = () => claimedAt + Math.round(this.clock.now() - started);
    const logged = (error: unknown) => log.error({ route, err: error }, 'sending an alert failed');
    const renew = () => {
      cancelRenewal = this.clock.after(RENEW_EVERY_MS, renew);
      renewLease(this.database, message, time()).catch(logged);
    };
    let cancelRenewal: Cancel = this.clock.after(RENEW_EVERY_MS, renew);
    await this.send(route, message, time).catch(logged);
    cancelRenewal();
  }

  private async send(route: AlertRoute, message: ClaimedMessage, time: () => number): Promise<void> {
    const now = time();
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
    const dueAt = time() + Math.max(wait, attempted.waitMs ?? 0);
    return settleMessage(this.database, message, { ...attempted, state: 'pending', dueAt });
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
      waitMs: failure?.waitMs,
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
