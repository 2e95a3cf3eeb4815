import { SchemaMigration } from './schema-migration';

export class Insights extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
