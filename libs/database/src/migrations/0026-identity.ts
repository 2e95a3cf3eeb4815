import { belongsTo, SchemaMigration } from './schema-migration';

export class Identity extends SchemaMigration {
  up(): void {
    this.addColumns('forms', (table) => {
      table.boolean('require_identity').notNullable().defaultTo(false);
      table.boolean('one_per_respondent').notNullable().defaultTo(false);
    });

    this.createTable('identity_keys', (table) => {
      table.uuid('id').notNullable().primary();
      belongsTo(table, 'workspace_id', 'workspaces').index();
      table.text('name');
      table.text('sealed_secret').notNullable();
      table.text('last_four').notNullable();
      table.bigint('created_at').notNullable();
      table.bigint('last_used_at');
    });

    this.addColumns('revisions', (table) => table.text('respondent'));
    this.addColumns('submissions', (table) => table.text('respondent_id'));
    // An unsigned submission never touches it.
    this.addSql(
      'create index submissions_respondent on submissions (form_id, respondent_id) where respondent_id is not null',
    );
    if (!this.onPostgres) return;
    // The planner's samples would outlive an erasure.
    this.addSql('alter table revisions alter respondent set statistics 0');
    this.addSql('alter table submissions alter respondent_id set statistics 0');
  }
}
