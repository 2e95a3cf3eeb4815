import { Injectable } from '@nestjs/common';
import { Batcher, Database, given, NOW, sql, toJson } from '@waybill/database';
import type { Progress } from '@waybill/destinations';
import { Clock } from '@waybill/runtime';
import { LEASE_MS, type Claim } from './claim';

const COLUMNS = { delivery: 'uuid', token: 'uuid', made: 'text' } as const;
const STALE_AFTER_MS = LEASE_MS / 3;

/** Stores how far an attempt has come while it is still in flight, so that its successor knows after a crash. */
@Injectable()
export class ProgressStore {
  private readonly saves: Batcher<{ claim: Claim; progress: Progress }, boolean>;

  constructor(
    database: Database,
    private readonly clock: Clock,
  ) {
    this.saves = new Batcher(
      async (batch) => {
        const rows = batch.map(({ claim, progress }) => ({
          delivery: claim.deliveryId,
          token: claim.token,
          made: toJson(progress),
        }));
        const saved = await database.transaction((tx) =>
          tx.query<{ id: string }>(sql`
            update deliveries set progress = given.made, lease_until = ${NOW} + ${LEASE_MS}
            from ${given(COLUMNS, rows)}
            where deliveries.id = given.delivery and lease_token = given.token and revision_id is not null
            returning id`),
        );
        const ids = new Set(saved.map(({ id }) => id));
        return batch.map(({ claim }) => ids.has(claim.deliveryId));
      },
      { exclusiveKey: ({ claim }) => claim.deliveryId },
    );
  }

  /** Kinds call it just before a write that must not be doubled, so it returns only with most of a lease ahead. */
  async save(claim: Claim, progress: Progress): Promise<void> {
    // A process that froze while it waited reads a "yes" that may no longer hold.
    let askedAt: number;
    do {
      askedAt = this.clock.now();
      if (!(await this.saves.add({ claim, progress })))
        throw new Error('The claim was lost, or its response deleted.');
    } while (this.clock.now() - askedAt > STALE_AFTER_MS);
    // The settle writes the claim's progress back unless the outcome brings newer.
    claim.progress = progress;
  }
}
