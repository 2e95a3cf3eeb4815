import { belongsTo, SchemaMigration } from './schema-migration';

export class AccountSecurity extends SchemaMigration {
  up(): void {
    // When a link that was mailed to the account's present address was last used.
    this.addColumns('users', (table) => void table.bigint('email_proven_at'));
    this.addColumns('workspaces', (table) => {
      table.boolean('requires_second_factor').notNullable().defaultTo(false);
    });
    // Sign-ins from earlier releases have none of these.
    this.addColumns('sign_ins', (table) => {
      table.text('method');
      table.text('browser');
      table.text('address');
      table.bigint('last_seen_at');
    });

    this.createTable('second_factors', (table) => {
      belongsTo(table, 'user_id', 'users').primary();
      table.text('sealed_secret').notNullable();
      // The 30-second step of the last code that was taken.
      table.bigint('last_step').notNullable();
      table.integer('wrong_codes').notNullable();
      table.bigint('held_until').notNullable();
      table.bigint('created_at').notNullable();
    });

    this.createTable('recovery_codes', (table) => {
      belongsTo(table, 'user_id', 'users');
      table.text('code_hash').notNullable();
      table.primary(['user_id', 'code_hash']);
    });

    this.createExpiring('pending_sign_ins', 'method');
    // Its token is that of the sign-in which began it.
    this.createExpiring('second_factor_setups', 'sealed_secret');
    this.createExpiring('address_changes', 'email');
  }

  private createExpiring(name: string, column: string): void {
    this.createTable(name, (table) => {
      table.text('token_hash').notNullable().primary();
      belongsTo(table, 'user_id', 'users').index();
      table.text(column).notNullable();
      table.bigint('expires_at').notNullable().index();
    });
  }
}
