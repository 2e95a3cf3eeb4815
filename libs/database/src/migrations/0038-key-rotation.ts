import { SchemaMigration } from './schema-migration';

export class KeyRotation extends SchemaMigration {
  up(): void {
    // Stored hashes, and tokens that respondents hold, were made with the keys that rotations have replaced.
    this.createTable('retired_keys', (table) => {
      table.integer('number').notNullable().primary();
      table.text('key_check').notNullable();
      table.bigint('retired_at').notNullable();
      table.text('sealed_signing_key').notNullable();
    });
    // What a restore without the key left of a destination, until it can send again.
    this.addColumns('destinations', (table) => void table.text('restored'));
  }
}
