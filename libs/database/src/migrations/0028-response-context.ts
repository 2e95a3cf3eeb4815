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
    // The planner's samples would outlive an erasure.
    if (this.onPostgres) this.addSql('alter table revisions alter attribution set statistics 0');
  }
}
