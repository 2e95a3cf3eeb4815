import { SchemaMigration } from './schema-migration';

export class FormImages extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
