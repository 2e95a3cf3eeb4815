import { belongsTo, SchemaMigration } from './schema-migration';

/** When a delivery is counted, by column. Tests are in none. */
const COUNTED = {
  waiting: (row: string) => `${row}.due_at is not null and ${row}.event <> 'test'`,
  failed: (row: string) => `${row}.state = 'failed' and ${row}.submission_id is not null`,
  skipped: (row: string) => `${row}.state = 'skipped' and ${row}.event <> 'test'`,
};
type Column = keyof typeof COUNTED;

const each = (text: (column: Column) => string, separator = ', ') =>
  (Object.keys(COUNTED) as Column[]).map(text).join(separator);
const oneIf = (column: Column, row: string) => `case when ${COUNTED[column](row)} then 1 else 0 end`;

/** The rows that a statement adds to the counts, and those that it takes away. */
const SIDES = { insert: ['new'], update: ['new', 'old'], delete: ['old'] } as const;
const signOf = (side: 'new' | 'old') => (side === 'new' ? '+' : '-');

/** Each destination's backlog, counted by triggers, so that no change to a delivery can be left out. */
export class DeliveryCounts extends SchemaMigration {
  up(): void {
    // A destination's count is the sum of its rows.
    this.createTable('delivery_counts', (table) => {
      belongsTo(table, 'destination_id', 'destinations');
      table.bigint('slot').notNullable();
      for (const column of Object.keys(COUNTED)) table.bigint(column).notNullable();
      table.primary(['destination_id', 'slot']);
    });
    if (this.onPostgres) this.countEachStatement();
    else this.countEachRow();
    this.addSql(`insert into delivery_counts
      select destination_id, 0, ${each((column) => `sum(${oneIf(column, 'deliveries')})`)}
      from deliveries group by destination_id`);
    this.addSql('drop index deliveries_skipped');
  }

  /** SQLite has one writer, so a destination needs one row. */
  private countEachRow(): void {
    this.addSql(`create trigger deliveries_count_insert after insert on deliveries begin
      insert into delivery_counts values (new.destination_id, 0, ${each((column) => oneIf(column, 'new'))})
      on conflict (destination_id, slot) do update set ${each((column) => `${column} = ${column} + excluded.${column}`)};
      end`);
    for (const event of ['update', 'delete'] as const) {
      const change = (column: Column) =>
        SIDES[event].map((side) => `${signOf(side)} ${oneIf(column, side)}`).join(' ');
      const columns = event === 'update' ? 'of state, due_at, submission_id' : '';
      this.addSql(`create trigger deliveries_count_${event} after ${event} ${columns} on deliveries begin
        update delivery_counts set ${each((column) => `${column} = ${column} ${change(column)}`)}
        where destination_id = old.destination_id;
        end`);
    }
  }

  /**
   * On PostgreSQL a transaction adds to a row that nobody else has locked, or starts another. So intake never waits
   * for a counter, and a destination has no more rows than it has had writers at once.
   */
  private countEachStatement(): void {
    for (const [event, sides] of Object.entries(SIDES)) {
      const changes = sides.map(
        (
          side,
        ) => `select destination_id, ${each((column) => `${signOf(side)} ${oneIf(column, 'changed')} as ${column}`)}
          from ${side}_rows as changed`,
      );
      this.addSql(`create or replace function waybill_count_${event}() returns trigger language plpgsql as $$
        declare
          change record;
          free_slot bigint;
        begin
          for change in
            select destination_id, ${each((column) => `sum(${column}) as ${column}`)}
            from (${changes.join(' union all ')}) as changes
            group by destination_id having ${each((column) => `sum(${column}) <> 0`, ' or ')}
          loop
            select slot into free_slot from delivery_counts
            where destination_id = change.destination_id limit 1 for no key update skip locked;
            if found then
              update delivery_counts set ${each((column) => `${column} = ${column} + change.${column}`)}
              where destination_id = change.destination_id and slot = free_slot;
            else
              insert into delivery_counts
              select id, 1 + floor(random() * 1e15), ${each((column) => `change.${column}`)}
              from destinations where id = change.destination_id;
            end if;
          end loop;
          return null;
        end $$`);
      this.addSql(`create trigger deliveries_count_${event} after ${event} on deliveries
        referencing ${sides.map((side) => `${side} table as ${side}_rows`).join(' ')}
        for each statement execute function waybill_count_${event}()`);
    }
  }
}
