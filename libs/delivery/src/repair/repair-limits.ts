import { Injectable } from '@nestjs/common';
import { Refusal } from '@waybill/contracts';
import type { DestinationRecord } from '@waybill/database';
import { RateLimits, type RateLimit } from '@waybill/rate-limits';

export function requireEnabled(destination: DestinationRecord): void {
  if (!destination.enabled)
    throw new Refusal(409, 'This destination is turned off. Turn it on in Settings first.');
}

/** Each is counted by destination, or by form where an action spans its destinations. */
@Injectable()
export class RepairLimits {
  /** Repairs of a whole destination, each of which can walk a large backlog. */
  readonly repairs: RateLimit;
  /** Repairs of chosen deliveries or responses. A person who clicks down a list stays under it. */
  readonly rowRepairs: RateLimit;
  /** Apart from the others, so that a run of retries never stops someone from pausing. */
  readonly pausing: RateLimit;
  readonly tests: RateLimit;
  /** These two are counted by workspace. */
  readonly bulkActions: RateLimit;
  readonly bulkPreviews: RateLimit;

  constructor(limits: RateLimits) {
    const perMinute = (name: string, uses: number, what: string) =>
      limits.create({ name, uses, perSeconds: 60, message: `${what} limited to ${uses} a minute.` });
    this.repairs = perMinute('repair', 10, 'Repairs are');
    this.rowRepairs = perMinute('row-repair', 120, 'Repairs of chosen deliveries and responses are');
    this.pausing = perMinute('pause', 10, 'Pausing and resuming are');
    this.tests = perMinute('test', 30, 'Tests are');
    this.bulkActions = perMinute('bulk-action', 30, 'Actions on many destinations are');
    this.bulkPreviews = perMinute('bulk-preview', 120, 'Counts for actions on many destinations are');
  }
}
