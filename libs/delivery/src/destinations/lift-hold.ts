import { BATCH_ROWS, NOW, sql, type Upkeep } from '@waybill/database';
import { IS_SCHEDULED } from '../outbox/parking';

/**
 * For a destination with a new address or credential, to which the last receiver's rate limits and timeouts do not
 * apply. The deliveries that met a limit each wait it out too, so their waits end as well.
 */
export function liftHold(upkeep: Upkeep, destinationId: string): Promise<void> {
  return upkeep.repeat(async (tx) => {
    // This also takes the lock under which workers claim and settle.
    await tx.query(sql`
      update destinations set held_until = null, held_since = null, hold_streak = 0, hanging = ${false}
      where id = ${destinationId}`);
    const ended = await tx.query(sql`
      update deliveries set due_at = ${NOW}, rate_limits = 0 where due_at is not null and id in (
        select id from deliveries where destination_id = ${destinationId} and due_at > ${NOW} and rate_limits > 0
          and ${IS_SCHEDULED} order by due_at desc limit ${BATCH_ROWS})
      returning 1`);
    return ended.length === BATCH_ROWS;
  });
}
