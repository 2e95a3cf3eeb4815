import { inBatches, sql, type Queries } from '@waybill/database';
import { DAY } from '@waybill/domain';

const KEPT_AFTER_EXPIRY = [
  { table: sql`sign_ins`, kept: 0 },
  { table: sql`pending_sign_ins`, kept: 0 },
  { table: sql`second_factor_setups`, kept: 0 },
  { table: sql`password_resets`, kept: 0 },
  { table: sql`address_changes`, kept: 0 },
  // So that an owner can see who never came, and invite them again.
  { table: sql`invitations`, kept: 30 * DAY },
];

/** Clears away everybody's expired sign-ins and links, which stopped working when they expired. */
export async function removeExpired(queries: Queries): Promise<void> {
  for (const { table, kept } of KEPT_AFTER_EXPIRY) {
    await inBatches(async (size) => {
      const removed = await queries.query(sql`
        delete from ${table} where token_hash in
          (select token_hash from ${table} where expires_at < ${Date.now() - kept} limit ${size})
        returning 1`);
      return removed.length;
    });
  }
}
