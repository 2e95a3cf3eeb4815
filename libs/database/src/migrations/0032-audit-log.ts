import { belongsTo, SchemaMigration } from './schema-migration';

export class AuditLog extends SchemaMigration {
  up(): void {
    // An entry outlives the member, form or target that it names, so it refers to none of them.
    this.createTable('audit_entries', (table) => {
      table.uuid('id').notNullable().primary();
      belongsTo(table, 'workspace_id', 'workspaces');
      table.bigint('created_at').notNullable();
      table.text('action').notNullable();
      table.uuid('actor_id');
      table.text('actor_name').notNullable();
      table.text('actor_email');
      table.text('address');
      table.uuid('form_id');
      table.text('form_name');
      table.text('target_id');
      table.text('target_name');
      table.text('details').notNullable();
      table.index(['workspace_id', 'created_at', 'id']);
    });
  }
}
