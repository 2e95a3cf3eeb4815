import { SchemaMigration } from './schema-migration';

export class SearchIndex extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
