import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { MINUTE } from '@waybill/domain';
import { Expiry } from '@waybill/submissions';
import { ChoreRunner } from './chore-runner';

@Injectable()
export class RetentionChores {
  constructor(
    private readonly runner: ChoreRunner,
    private readonly expiry: Expiry,
  ) {}

  /** A form is due once an hour, and when its times have been changed. */
  @Interval(MINUTE)
  removeExpiredResponses(): void {
    this.runner.run('expired responses', (signal) => this.expiry.removeDue(signal));
  }
}
