import { belongsTo, SchemaMigration } from './schema-migration';

export class Recoveries extends SchemaMigration {
  up(): void {
    // How fast each origin is being sent what was parked for it, and the deliveries that are on their way.
    this.createTable('recovery_paces', (table) => {
      table.text('origin').notNullable().primary();
      table.specificType('rate', 'double precision').notNullable();
      table.specificType('credit', 'double precision').notNullable();
      table.bigint('stepped_at').notNullable().index();
      table.bigint('resting_until').notNullable();
      table.text('released').notNullable();
    });

    // A destination's part in a recovery. It has an origin for as long as it may have parked deliveries.
    this.createTable('recoveries', (table) => {
      belongsTo(table, 'destination_id', 'destinations').primary();
      table.uuid('workspace_id').notNullable().index();
      table.text('origin').references('recovery_paces.origin');
      table.bigint('asked_at').notNullable();
      // What is still to be parked.
      table.bigint('retry_since');
      table.text('retry_after');
      table.boolean('resuming').notNullable();
      table.integer('total').notNullable();
      table.integer('remaining').notNullable();
      table.bigint('turn_at').notNullable();
      table.integer('strikes').notNullable();
      table.uuid('last_released_id');
      table.bigint('last_released_at');
      table.index(['origin', 'turn_at', 'destination_id'], 'recoveries_in_turn');
    });
    this.addSql(`create index recoveries_parking on recoveries (destination_id)
      where retry_since is not null or resuming`);
  }
}
