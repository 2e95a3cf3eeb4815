import { setMaxListeners } from 'node:events';
import { Injectable, type BeforeApplicationShutdown, type OnModuleDestroy } from '@nestjs/common';
import type { AlertRoute } from '@waybill/contracts';
import { SECOND } from '@waybill/domain';
import { Clock, ownTurn, type Cancel } from '@waybill/runtime';
import { log } from '@waybill/settings';
import { MailOutbox } from '../mail/mail-outbox';
import { ALERT_LEASE_MS, type Claim, type Outbox } from './outbox';
import { SecondRouteOutbox } from './second-route-outbox';

/** Mail servers allow few connections; second routes are each workspace's own, and one may hang. */
const AT_ONCE: Record<AlertRoute, number> = { email: 3, second: 16 };
/** A mail server may take ten minutes to confirm one alert, so after this long the next ones go ahead of it. */
export const SLOW_AFTER_MS = 5 * SECOND;
/** The slow ones included. */
const MOST_IN_FLIGHT = 48;
const RENEW_EVERY_MS = ALERT_LEASE_MS / 4;
const SHUTDOWN_GRACE_MS = 3 * SECOND;

/** Sends stored alerts, and retries them for the rest of their day. */
@Injectable()
export class AlertSender implements OnModuleDestroy, BeforeApplicationShutdown {
  private stopping = false;
  private readonly cutOff = new AbortController();
  private readonly inFlight: Record<AlertRoute, Set<Promise<void>>> = { email: new Set(), second: new Set() };
  private readonly outboxes: Record<AlertRoute, Outbox>;

  constructor(
    email: MailOutbox,
    second: SecondRouteOutbox,
    private readonly clock: Clock,
  ) {
    this.outboxes = { email, second };
    setMaxListeners(0, this.cutOff.signal);
  }

  /** Sends as many as may start at once, waits for all but the slow ones, and says whether it found work. */
  async sendDue(route: AlertRoute, now: number): Promise<boolean> {
    const inFlight = this.inFlight[route];
    const room = Math.min(AT_ONCE[route], MOST_IN_FLIGHT - inFlight.size);
    const outbox = this.outboxes[route];
    const prepared = !this.stopping && (await outbox.prepare?.(now));
    const messages: Claim[] = [];
    while (!this.stopping && messages.length < room) {
      const message = await outbox.claim(now);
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
    return Boolean(prepared) || messages.length > 0;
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
  private async sendUnderLease(route: AlertRoute, message: Claim, claimedAt: number): Promise<void> {
    const started = this.clock.now();
    const time = () => claimedAt + Math.round(this.clock.now() - started);
    const logged = (error: unknown) => log.error({ route, err: error }, 'sending an alert failed');
    const renew = () => {
      cancelRenewal = this.clock.after(RENEW_EVERY_MS, renew);
      message.renew(time()).catch(logged);
    };
    let cancelRenewal: Cancel = this.clock.after(RENEW_EVERY_MS, renew);
    await message.send(time, this.cutOff.signal).catch(logged);
    cancelRenewal();
  }
}
