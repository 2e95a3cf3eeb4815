import type { StoredDestination } from '@waybill/contracts';
import type { AbandonedTrigger, Condition, RetrySchedule, SendRate } from '@waybill/domain';

/** A destination while it is being edited: the body of the request that saves it. */
export interface DestinationDraft<Config = object> {
  name: string;
  retry: RetrySchedule;
  /** Left out, the server picks the kind's default. */
  concurrency?: number;
  ordered: boolean;
  rateLimit: SendRate | null;
  abandoned: AbandonedTrigger | null;
  secret?: string;
  connectionId?: string;
  condition: Condition | null;
  config: Config;
  /** Of the stored config. It shows a change to a secret, which the masked config does not. */
  configVersion?: StoredDestination['configVersion'];
}
