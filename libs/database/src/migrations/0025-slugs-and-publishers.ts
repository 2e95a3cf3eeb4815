import { SchemaMigration } from './schema-migration';

export class SlugsAndPublishers extends SchemaMigration {
  up(): void {
    this.addColumns('forms', (table) => table.text('slug'));
    this.addSql('create unique index forms_slug on forms (slug) where slug is not null');
    this.addColumns('form_versions', (table) => table.text('published_by'));
  }
}
