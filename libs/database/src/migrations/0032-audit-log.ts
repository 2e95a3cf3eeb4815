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
      table.index(['workspace_id', 'action', 'created_at', 'id']);
    });
    // Each ends with the other's column, so a filter by both member and form reads no rows but those that it finds.
    for (const [column, other] of [
      ['actor_id', 'form_id'],
      ['form_id', 'actor_id'],
    ])
      this.addSql(`create index audit_entries_by_${column} on audit_entries
        (workspace_id, ${column}, action, created_at, id, ${other}) where ${column} is not null`);
  }
}
