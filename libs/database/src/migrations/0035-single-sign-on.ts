import { SchemaMigration } from './schema-migration';

export class SingleSignOn extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
