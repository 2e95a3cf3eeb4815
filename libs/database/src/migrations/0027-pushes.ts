import { belongsTo, SchemaMigration } from './schema-migration';

export class Pushes extends SchemaMigration {
  up(): void {
    this.createTable('form_pushes', (table) => {
      belongsTo(table, 'form_id', 'forms').primary();
      table.text('slug').notNullable().index();
      table.text('pushed_by').notNullable();
      table.bigint('pushed_at').notNullable();
      table.text('sealed_record').notNullable();
    });
    // A push is setting a destination up at its provider.
    this.createTable('push_leases', (table) => {
      table.text('slug').notNullable().primary();
      table.uuid('token').notNullable();
      table.bigint('lease_until').notNullable();
    });
  }
}
