import type { Knex } from '@mikro-orm/libsql';
import { belongsTo, SchemaMigration } from './schema-migration';

/** The row ends with the membership, so nobody comes back to old access. */
function belongsToMember(table: Knex.CreateTableBuilder): void {
  table.uuid('workspace_id').notNullable();
  table.uuid('user_id').notNullable();
  table
    .foreign(['workspace_id', 'user_id'])
    .references(['workspace_id', 'user_id'])
    .inTable('members')
    .onDelete('cascade');
}

export class FormAccess extends SchemaMigration {
  up(): void {
    this.addColumns('forms', (table) => {
      table.boolean('restricted').notNullable().defaultTo(false);
      table.integer('access_edit_count').notNullable().defaultTo(0);
    });
    this.addSql('create index forms_restricted on forms (workspace_id) where restricted');

    // Who is named on a restricted form.
    this.createTable('form_members', (table) => {
      belongsTo(table, 'form_id', 'forms');
      belongsToMember(table);
      table.primary(['form_id', 'user_id']);
      table.index(['workspace_id', 'user_id']);
    });

    // When a member last gained or lost a form, which tells their open pages to load again.
    this.createTable('access_changes', (table) => {
      belongsToMember(table);
      table.bigint('changed_at').notNullable();
      table.primary(['workspace_id', 'user_id']);
    });

    for (const name of ['members', 'invitations', 'api_tokens'])
      this.addColumns(name, (table) => void table.boolean('can_export').notNullable().defaultTo(true));
  }
}
