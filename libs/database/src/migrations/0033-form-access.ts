import { SchemaMigration } from './schema-migration';

export class FormAccess extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
