import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Scrubber } from '@waybill/database';
import { HOUR, MINUTE, SECOND } from '@waybill/domain';
import { FileEraser } from '@waybill/files';
import { FormImages } from '@waybill/forms';
import { RateLimits } from '@waybill/rate-limits';
import { ChoreRunner } from './chore-runner';

@Injectable()
export class DatabaseChores {
  constructor(
    private readonly runner: ChoreRunner,
    private readonly scrubber: Scrubber,
    private readonly limits: RateLimits,
    private readonly files: FileEraser,
    private readonly images: FormImages,
  ) {}

  @Interval(5 * SECOND)
  scrubDeletedRows(): void {
    this.runner.run('scrub', (signal) => this.scrubber.carryOn(signal));
  }

  @Interval(MINUTE)
  eraseExpiredFiles(): void {
    this.runner.run('files', (signal) => this.files.sweep(signal));
  }

  @Interval(HOUR)
  eraseUnusedImages(): void {
    this.runner.run('images', (signal) => this.images.sweep(signal));
  }

  @Interval(10 * MINUTE)
  purgeRateLimits(): void {
    this.runner.run('rate limits', () => this.limits.purge());
  }
}
