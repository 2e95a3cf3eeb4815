import { Batcher, given, NOW, sql, storable, type SqlQueries } from '@waybill/database';

export interface Count {
  uses: number;
  msLeft: number;
}

/** Counts uses of each key in a fixed window, in PostgreSQL. One statement serves all who ask at once. */
export class SharedCounter {
  private readonly counts = new Batcher<string, Count>(async (keys) => {
    // Keys are locked in one order, so that two processes cannot deadlock. `least` ends a window in time even if
    // the clock has gone back.
    const rows = await this.database.query<Count & { key: string }>(sql`
      insert into rate_limits as kept (key, points, expire)
      select key, count(*), ${NOW} + ${this.windowMs}
      from ${given(
        { key: 'text' },
        keys.map((key) => ({ key })),
      )} group by key order by key
      on conflict (key) do update set
        points = excluded.points + case when kept.expire > ${NOW} then kept.points else 0 end,
        expire = case when kept.expire > ${NOW} then least(kept.expire, excluded.expire) else excluded.expire end
      returning key, points as uses, expire - ${NOW} as "msLeft"`);
    const totals = new Map(rows.map((row) => [row.key, row]));
    // The total is the last asker's count; each one before it had one fewer.
    return keys
      .toReversed()
      .map((key) => {
        const total = totals.get(storable(key));
        if (!total) throw new Error('A use was not counted.');
        return { uses: total.uses--, msLeft: total.msLeft };
      })
      .reverse();
  });

  constructor(
    private readonly database: SqlQueries,
    private readonly windowMs: number,
  ) {}

  count(key: string): Promise<Count> {
    return this.counts.add(key);
  }

  async forget(key: string): Promise<void> {
    await this.database.query(sql`delete from rate_limits where key = ${key}`);
  }

  static async purge(database: SqlQueries): Promise<void> {
    await database.query(sql`delete from rate_limits
      where key in (select key from rate_limits where expire <= ${NOW} for update skip locked)`);
  }
}
