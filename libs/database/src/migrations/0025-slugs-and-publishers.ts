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
    // SQLite would read through each definition, which can be megabytes, to reach the columns after it.
    this.addSql(
      'create index form_versions_history on form_versions (form_id, number, published_at, published_by)',
    );
  }
}
