import { belongsTo, SchemaMigration } from './schema-migration';

export class SlugsAndPublishers extends SchemaMigration {
  up(): void {
    this.addColumns('forms', (table) => table.text('slug'));
    this.addSql('create unique index forms_slug on forms (slug) where slug is not null');
    // Every slug that leads to a form: the one that it has, and those that it had.
    this.createTable('form_slugs', (table) => {
      table.text('slug').notNullable().primary();
      belongsTo(table, 'form_id', 'forms').index();
    });
    this.addColumns('form_versions', (table) => table.text('published_by'));
  }
}
