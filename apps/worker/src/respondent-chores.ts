import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Upkeep } from '@waybill/database';
import { AbandonedResponses } from '@waybill/delivery';
import { MINUTE, SECOND } from '@waybill/domain';
import { LinkMailer, purgeExpiredLinks } from '@waybill/submissions';
import { ChoreRunner } from './chore-runner';

/** For respondents who have left a form unfinished. */
@Injectable()
export class RespondentChores {
  constructor(
    private readonly runner: ChoreRunner,
    private readonly upkeep: Upkeep,
    private readonly abandoned: AbandonedResponses,
    private readonly links: LinkMailer,
  ) {}

  @Interval(5 * SECOND)
  findAbandonedResponses(): void {
    this.runner.run('abandoned', (signal) => this.abandoned.queueDue(signal));
  }

  @Interval(SECOND)
  mailLinks(): void {
    this.runner.run('link mails', (signal) => this.links.sendDue(signal));
  }

  @Interval(10 * MINUTE)
  purgeLinks(): void {
    this.runner.run('expired links', (signal) => purgeExpiredLinks(this.upkeep, signal));
  }
}
