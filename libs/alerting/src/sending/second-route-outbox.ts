import { Injectable } from '@nestjs/common';
import { Database, sql } from '@waybill/database';
import { log } from '@waybill/settings';
import {
  claimMessage,
  forgetUntold,
  renewLease,
  restateReason,
  settleMessage,
  type ClaimedMessage,
  type Settlement,
} from './messages';
import { hasExpired, waitAfter, type Claim, type Outbox } from './outbox';
import { Reports } from './reports';
import { SecondRoutes, shownRoute } from './second-routes';
import { alertNotification, restrictedAlertNotification } from './wording';

/** The second route gets one message for each alert, at once. */
@Injectable()
export class SecondRouteOutbox implements Outbox {
  constructor(
    private readonly database: Database,
    private readonly reports: Reports,
    private readonly routes: SecondRoutes,
  ) {}

  async claim(now: number): Promise<Claim | null> {
    const message = await claimMessage(this.database, now);
    if (!message) return null;
    return {
      renew: (at) => renewLease(this.database, message, at),
      send: async (time, signal) => {
        const settlement = await this.attempt(message, time, signal);
        await settleMessage(this.database, message, settlement);
        if (settlement.state === 'cancelled') await forgetUntold(this.database, [message.alertId]);
      },
    };
  }

  private async attempt(
    message: ClaimedMessage,
    time: () => number,
    signal: AbortSignal,
  ): Promise<Settlement> {
    const now = time();
    const { alertId, destinationId, timeZone } = message;
    if (hasExpired(message.raisedAt, now, timeZone)) return { ...message, state: 'expired' };
    const report = (await this.reports.about([destinationId], now)).get(destinationId);
    const route = await this.routes.find(message.workspaceId);
    if (!report || !route) return { ...message, state: 'cancelled' };
    await restateReason(this.database, alertId, report.reason);

    const open = await this.database.query(
      sql`select 1 from forms where id = ${report.form.id} and not restricted`,
    );
    const word = open.length > 0 ? alertNotification : restrictedAlertNotification;
    const problem = await this.routes.post(route, word(alertId, report, { now, timeZone }), signal);
    log.info({ alertId, route: 'second', cause: problem?.code }, problem ? 'alert not sent' : 'alert sent');
    if (problem)
      return { state: 'pending', sentTo: [], problem, dueAt: time() + waitAfter(message.attempts) };
    return { state: 'sent', sentTo: [shownRoute(route).host], problem };
  }
}
