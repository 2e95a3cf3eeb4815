import { belongsTo, SchemaMigration } from './schema-migration';

export class OrderAndRate extends SchemaMigration {
  up(): void {
    this.addColumns('destinations', (table) => {
      table.boolean('ordered').notNullable().defaultTo(false);
      table.text('rate_limit');
      // Its latest wait for room under a rate limit, and the limit's key while it stands in line for a shared one.
      table.bigint('throttled_since');
      table.bigint('throttled_until');
      table.text('throttled_by');
    });
    this.addSql(`create index destinations_throttled on destinations (throttled_by, throttled_until)
      where throttled_by is not null`);

    // The history index already orders the queued rows, so a healthy destination pays nothing for "In order".
    this.addSql(`create index deliveries_retrying_in_order on deliveries (destination_id, state, queued_at, id)
      where state = 'retrying'`);

    // The recent attempts that count against a rate limit.
    this.createTable('send_slots', (table) => {
      belongsTo(table, 'destination_id', 'destinations');
      table.uuid('delivery_id').notNullable();
      table.uuid('lease_token').notNullable();
      table.text('limit_key').notNullable();
      table.bigint('ended_at').notNullable();
      table.primary(['destination_id', 'delivery_id', 'lease_token', 'limit_key']);
      table.index(['limit_key', 'ended_at']);
    });
  }
}
