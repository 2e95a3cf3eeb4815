import { SchemaMigration } from './schema-migration';

export class ContinueLater extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
