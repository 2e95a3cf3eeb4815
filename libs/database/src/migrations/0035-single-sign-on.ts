import { belongsTo, SchemaMigration } from './schema-migration';

export class SingleSignOn extends SchemaMigration {
  up(): void {
    this.createTable('single_sign_on_links', (table) => {
      table.text('issuer').notNullable();
      table.text('subject').notNullable();
      belongsTo(table, 'user_id', 'users');
      table.text('email');
      table.bigint('created_at').notNullable();
      table.primary(['issuer', 'subject']);
      table.unique(['user_id', 'issuer']);
    });

    this.createTable('allowed_domains', (table) => {
      table.uuid('id').notNullable().primary();
      belongsTo(table, 'workspace_id', 'workspaces');
      table.text('domain').notNullable().index();
      table.text('role').notNullable();
      table.boolean('can_export').notNullable();
      table.bigint('created_at').notNullable();
      table.unique(['workspace_id', 'domain']);
    });

    this.createTable('known_members', (table) => {
      belongsTo(table, 'workspace_id', 'workspaces');
      table.text('mark').notNullable();
      table.primary(['workspace_id', 'mark']);
    });
  }
}
