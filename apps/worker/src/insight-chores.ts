import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { MINUTE, SECOND } from '@waybill/domain';
import { Tallier } from '@waybill/submissions';
import { ChoreRunner } from './chore-runner';

@Injectable()
export class InsightChores {
  constructor(
    private readonly runner: ChoreRunner,
    private readonly tallier: Tallier,
  ) {}

  @Interval(5 * SECOND)
  tallyResponses(): void {
    this.runner.run('tally', (signal) => this.tallier.tallyMarked(signal));
  }

  @Interval(MINUTE)
  recountForms(): void {
    this.runner.run('recount', (signal) => this.tallier.recount(signal));
  }
}
