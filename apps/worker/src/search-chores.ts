import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { SECOND } from '@waybill/domain';
import { SearchIndexer } from '@waybill/submissions';
import { ChoreRunner } from './chore-runner';

@Injectable()
export class SearchChores {
  constructor(
    private readonly runner: ChoreRunner,
    private readonly indexer: SearchIndexer,
  ) {}

  @Interval(5 * SECOND)
  indexResponses(): void {
    this.runner.run('search index', (signal) => this.indexer.carryOn(signal));
  }
}
