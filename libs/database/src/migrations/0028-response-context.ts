import { SchemaMigration } from './schema-migration';

export class ResponseContext extends SchemaMigration {
  up(): void {
    this.addColumns('forms', (table) => {
      table.boolean('count_visits').notNullable().defaultTo(true);
      table.boolean('continue_later').notNullable().defaultTo(false);
      table.boolean('proof_of_work').notNullable().defaultTo(false);
    });
    this.addColumns('revisions', (table) => {
      table.text('language');
      table.text('attribution');
    });
    // An export asks whether a form has any such response.
    for (const column of ['language', 'attribution'])
      this.addSql(
        `create index revisions_with_${column} on revisions (form_id) where submission_id is not null and ${column} is not null`,
      );
    // The planner's samples would outlive an erasure.
    if (this.onPostgres) this.addSql('alter table revisions alter attribution set statistics 0');
  }
}
