import { Injectable } from '@nestjs/common';
import { among, Database, given, inBatches, NOW, sql, Upkeep, type Queries } from '@waybill/database';
import { DAY, displayDay } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { NIL } from 'uuid';
import { lockDestination } from '../engine/lock-destination';
import { deleteSomeDeliveries, type DeletedDelivery } from '../outbox/erase';

const DESTINATIONS_A_BATCH = 100;

async function keepReceipts(tx: Queries, destinationId: string, purged: DeletedDelivery[]): Promise<void> {
  const receipts = purged
    .filter(({ submission_id, state, resend }) => submission_id && (state === 'delivered' || resend > 0))
    .map(({ submission_id, event, resend, state }) => ({
      submission_id,
      event,
      resend,
      delivered: state === 'delivered',
    }));
  const rows = given({ submission_id: 'uuid', event: 'text', resend: 'int', delivered: 'boolean' }, receipts);
  await tx.query(sql`
    insert into receipts (destination_id, submission_id, event, resend, delivered)
    select ${destinationId}, given.* from ${rows} where true on conflict do nothing`);
}

async function uncount(tx: Queries, destinationId: string, purged: DeletedDelivery[]): Promise<void> {
  for (const day of new Set(purged.map((row) => row.delivered_on).filter((day) => day !== null))) {
    const count = purged.filter((row) => row.delivered_on === day).length;
    await tx.query(
      sql`update delivery_days set delivered = delivered - ${count} where destination_id = ${destinationId} and day = ${day}`,
    );
  }
}

/** Purges finished deliveries, with their attempts, once they have not changed for the retention period. */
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
    // A day further back, so that the bucket is out of the window in every time zone.
    const lastEmptiedDay = displayDay(Date.now() - (retentionDays + 1) * DAY, 'UTC');
    let after: string = NIL;
    await inBatches(async (size) => {
      const destinations = await this.database.query<{ id: string; expired: number | null }>(sql`
        select id, (select 1 from deliveries where destination_id = destinations.id and ${expired} limit 1) as expired
        from destinations where id > ${after} order by id limit ${size}`);
      for (const { id } of destinations.filter((destination) => destination.expired)) {
        await this.upkeep.repeat(async (tx) => {
          if (signal?.aborted || !(await lockDestination(tx, id))) return false;
          const { deleted, areMore } = await deleteSomeDeliveries(tx, id, expired);
          await keepReceipts(tx, id, deleted);
          await uncount(tx, id, deleted);
          return areMore;
        });
      }
      await this.database.query(sql`delete from delivery_days
        where destination_id ${among(destinations.map(({ id }) => id))} and delivered = 0 and day < ${lastEmptiedDay}`);
      after = destinations.at(-1)?.id ?? after;
      return signal?.aborted ? 0 : destinations.length;
    }, DESTINATIONS_A_BATCH);
  }
}
