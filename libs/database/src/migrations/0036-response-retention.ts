import { SchemaMigration } from './schema-migration';

export class ResponseRetention extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
