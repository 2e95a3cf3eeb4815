import { sql, type Sql } from '@waybill/database';

const COUNTS = { waiting: sql`waiting`, failed: sql`failed`, skipped: sql`skipped` };

/**
 * For a row of `destinations`: how many of its deliveries are waiting, have failed while their response exists, or
 * were skipped. Tests are in none. Triggers keep these counts, so reading one costs the same for any backlog.
 */
export function countOf(deliveries: keyof typeof COUNTS): Sql {
  return sql`(select coalesce(sum(${COUNTS[deliveries]}), 0) from delivery_counts where destination_id = destinations.id)`;
}

/** For a row of `deliveries`: it has failed while its response exists, in the words of the partial indexes. */
export const IS_FAILED = sql`state = 'failed' and submission_id is not null`;

/** For a row of `destinations`: its live backlog. */
export const FAILED_ROWS = sql`from deliveries where destination_id = destinations.id and ${IS_FAILED}`;

/** For a row of `destinations`: a column of its first such delivery in that order, by one index probe. */
export function ofFirst(which: Sql, column: Sql, order: Sql): Sql {
  return sql`(select ${column} from deliveries where destination_id = destinations.id and ${which} order by ${order} limit 1)`;
}

export function ofFirstFailed(column: Sql, order: Sql = column): Sql {
  return ofFirst(IS_FAILED, column, order);
}
