import { SchemaMigration } from './schema-migration';

export class AccountSecurity extends SchemaMigration {
  up(): void {
    this.addSql('select 1');
  }
}
