import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { AlertSender, AlertSweep, AllClear } from '@waybill/alerting';
import { Database } from '@waybill/database';
import { ConfirmationQuota, Mailer } from '@waybill/destinations';
import { HOUR, SECOND } from '@waybill/domain';
import { ChoreRunner } from './chore-runner';

@Injectable()
export class AlertChores {
  constructor(
    private readonly runner: ChoreRunner,
    private readonly database: Database,
    private readonly sweep: AlertSweep,
    private readonly sender: AlertSender,
    private readonly allClear: AllClear,
    private readonly mailer: Mailer,
    private readonly quota: ConfirmationQuota,
  ) {}

  @Interval(2 * SECOND)
  findFailures(): void {
    this.runner.run('failures', async () => this.sweep.run('failing', await this.database.now()));
  }

  @Interval(30 * SECOND)
  findStalls(): void {
    this.runner.run('stalls', async () => this.sweep.run('waiting', await this.database.now()));
  }

  @Interval(2 * SECOND)
  sendAlerts(): void {
    // Each route runs apart, so that a mail server that hangs never holds up the second route.
    for (const route of ['email', 'second'] as const) {
      this.runner.run(`alerts by ${route} route`, async () => {
        while (await this.sender.sendDue(route, await this.database.now()));
      });
    }
  }

  @Interval(10 * SECOND)
  findArrivals(): void {
    this.runner.run('all clear', async () => this.allClear.run(await this.database.now()));
  }

  @Interval(10 * SECOND)
  checkMailServer(): void {
    this.runner.run('mail check', (signal) => this.mailer.checkIfDue(Date.now(), signal));
  }

  @Interval(HOUR)
  purgeOldAlerts(): void {
    this.runner.run('old alerts', async () => this.sweep.purge(await this.database.now()));
  }

  @Interval(HOUR)
  purgeOldConfirmations(): void {
    this.runner.run('old confirmations', () => this.quota.purge(Date.now()));
  }
}
