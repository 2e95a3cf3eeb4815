import { SchemaMigration } from './schema-migration';

export class Identity extends SchemaMigration {
  up(): void {
    this.addColumns('forms', (table) => {
      table.boolean('require_identity').notNullable().defaultTo(false);
      table.boolean('one_per_respondent').notNullable().defaultTo(false);
    });
  }
}
