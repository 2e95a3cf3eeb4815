import { Injectable } from '@nestjs/common';
import { Database, newId, NOW, sql, type Queries } from '@waybill/database';
import { DAY, SECOND } from '@waybill/domain';

export const HEARTBEAT_MS = 4 * SECOND;
const MISSING_AFTER_MS = 3 * HEARTBEAT_MS;

/** A report from the future was made before the clock went back. */
export async function countRunningWorkers(queries: Queries): Promise<number> {
  const [row] = await queries.query<{ count: number }>(
    sql`select count(*) as count from workers where abs(seen_at - ${NOW}) < ${MISSING_AFTER_MS}`,
  );
  return row?.count ?? 0;
}

/** Workers report in through the database, so that any process can tell whether due rows are being taken. */
@Injectable()
export class Workers {
  private readonly id = newId();

  constructor(private readonly database: Database) {}

  async reportIn(): Promise<void> {
    await this.database.query(sql`insert into workers (id, seen_at) values (${this.id}, ${NOW})
      on conflict (id) do update set seen_at = excluded.seen_at`);
  }

  /** Also forgets workers that died long ago without leaving. */
  async leave(): Promise<void> {
    await this.database.query(sql`delete from workers where id = ${this.id} or seen_at < ${NOW} - ${DAY}`);
  }

  async anyRunning(): Promise<boolean> {
    return (await countRunningWorkers(this.database)) > 0;
  }
}
