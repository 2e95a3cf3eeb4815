import { SchemaMigration } from './schema-migration';

export class Pushes extends SchemaMigration {
  up(): void {}
}
