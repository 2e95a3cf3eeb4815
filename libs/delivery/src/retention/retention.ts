import { Injectable } from '@nestjs/common';
import { among, Database, given, inBatches, NOW, sql, Upkeep, type Queries } from '@waybill/database';
import { DAY, displayDay } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { NIL } from 'uuid';
import { lockDestination } from '../engine/lock-destination';
import { deleteSomeDeliveries, type DeletedDelivery } from '../outbox/erase';
import { deleteSomeExclusions } from '../outbox/exclusions';
import { isDismissed } from '../repair/past-deliveries';
import { notePurged } from './purged-failures';

const DESTINATIONS_A_BATCH = 100;

const RECEIPT = {
  submission_id: 'uuid',
  event: 'text',
  resend: 'int',
  delivered: 'int',
  dismissed: 'int',
} as const;

/** Remembers that a delivery arrived, was dismissed or used up a Re-send number. Several may share one key. */
async function keepReceipts(tx: Queries, destinationId: string, purged: DeletedDelivery[]): Promise<void> {
  const receipts = purged
    .map((row) => ({
      delivered: Number(row.state === 'delivered'),
      dismissed: Number(isDismissed(row)),
      ...row,
    }))
    .filter(
      ({ submission_id, delivered, dismissed, resend }) =>
        submission_id && delivered + dismissed + resend > 0,
    );
  await tx.query(sql`
    insert into receipts (destination_id, submission_id, event, resend, delivered, dismissed)
    select ${destinationId}, submission_id, event, resend, max(delivered) = 1, max(dismissed) > max(delivered)
    from ${given(RECEIPT, receipts)} where true group by submission_id, event, resend
    on conflict (submission_id, destination_id, event, resend) do update
    set delivered = receipts.delivered or excluded.delivered, dismissed = excluded.dismissed`);
}

async function uncount(tx: Queries, destinationId: string, purged: DeletedDelivery[]): Promise<void> {
  for (const day of new Set(purged.map((row) => row.delivered_on).filter((day) => day !== null))) {
    const count = purged.filter((row) => row.delivered_on === day).length;
    await tx.query(
      sql`update delivery_days set delivered = delivered - ${count} where destination_id = ${destinationId} and day = ${day}`,
    );
  }
}

/** Purges finished deliveries, with their attempts, and exclusions once the retention period has passed. */
@Injectable()
export class Retention {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly upkeep: Upkeep,
  ) {}

  async purge(signal?: AbortSignal): Promise<void> {
    const { retentionDays } = this.settings;
    const expired = sql`state in ('delivered', 'failed', 'skipped') and changed_at < ${NOW} - ${retentionDays * DAY}`;
    const excludedLongAgo = sql`excluded_at < ${NOW} - ${retentionDays * DAY}`;
    // A day further back, so that the bucket is out of the window in every time zone.
    const lastEmptiedDay = displayDay(Date.now() - (retentionDays + 1) * DAY, 'UTC');
    let after: string = NIL;
    await inBatches(async (size) => {
      const destinations = await this.database.query<{
        id: string;
        expired: number | null;
        excluded: number | null;
      }>(sql`
        select id, (select 1 from deliveries where destination_id = destinations.id and ${expired} limit 1) as expired,
          (select 1 from exclusions where destination_id = destinations.id and ${excludedLongAgo} limit 1) as excluded
        from destinations where id > ${after} order by id limit ${size}`);
      for (const { id } of destinations.filter((destination) => destination.expired)) {
        await this.upkeep.repeat(async (tx) => {
          if (signal?.aborted || !(await lockDestination(tx, id))) return false;
          const { deleted, areMore } = await deleteSomeDeliveries(tx, id, expired);
          await keepReceipts(tx, id, deleted);
          await notePurged(tx, id, deleted);
          await uncount(tx, id, deleted);
          return areMore;
        });
      }
      for (const { id } of destinations.filter((destination) => destination.excluded))
        await this.upkeep.repeat(
          async (tx) => !signal?.aborted && deleteSomeExclusions(tx, id, excludedLongAgo),
        );
      await this.database.query(sql`delete from delivery_days
        where destination_id ${among(destinations.map(({ id }) => id))} and delivered = 0 and day < ${lastEmptiedDay}`);
      after = destinations.at(-1)?.id ?? after;
      return signal?.aborted ? 0 : destinations.length;
    }, DESTINATIONS_A_BATCH);
  }
}
