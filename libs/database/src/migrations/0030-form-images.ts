import { belongsTo, SchemaMigration } from './schema-migration';

export class FormImages extends SchemaMigration {
  up(): void {
    // In the database, so that every process and every backup has them without a store for files.
    this.createTable('images', (table) => {
      table.text('name').notNullable().primary();
    });
    this.createTable('image_pieces', (table) => {
      table.text('name').notNullable();
      table.foreign('name').references('images.name').onDelete('cascade');
      table.integer('position').notNullable();
      table.text('base64').notNullable();
      table.primary(['name', 'position']);
    });
    // A form from another server names images that are not here yet, so `name` is no reference.
    this.createTable('form_images', (table) => {
      belongsTo(table, 'form_id', 'forms');
      table.text('name').notNullable().index();
      table.boolean('published').notNullable();
      // Set while neither the draft nor a version shows it.
      table.bigint('unused_since').index();
      table.primary(['form_id', 'name']);
    });
  }
}
