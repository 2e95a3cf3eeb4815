import { belongsTo, SchemaMigration } from './schema-migration';

/** Several alerts can share a mail, so a mail is a row of its own. */
export class AlertMails extends SchemaMigration {
  up(): void {
    this.createTable('alert_mails', (table) => {
      table.uuid('id').notNullable().primary();
      belongsTo(table, 'workspace_id', 'workspaces');
      table.text('kind').notNullable();
      // The same on a first mail and on the shared one that follows it.
      table.uuid('story_id').notNullable().index();
      table.text('recipient').notNullable();
      // The recipient in lower case.
      table.text('mailbox').notNullable();
      table.bigint('created_at').notNullable().index();
      // Null once it has been sent. While a worker holds the lease token, this is when its claim runs out.
      table.bigint('due_at');
      table.uuid('lease_token');
      table.integer('attempts').notNullable().defaultTo(0);
      table.text('problem');
      // How many alerts it named, which their entries no longer tell once a destination has been removed.
      table.integer('named');
      // It has been sent, and what it named may yet all arrive.
      table.boolean('awaiting').notNullable().defaultTo(false);
      table.index(['workspace_id', 'mailbox', 'created_at']);
    });
    this.addSql('create index alert_mails_pending on alert_mails (due_at) where due_at is not null');
    this.addSql('create index alert_mails_awaiting on alert_mails (workspace_id) where awaiting');

    this.createTable('alert_mail_entries', (table) => {
      belongsTo(table, 'mail_id', 'alert_mails');
      belongsTo(table, 'alert_id', 'alerts').index();
      table.primary(['mail_id', 'alert_id']);
    });

    this.addColumns('alerts', (table) => {
      // When its first mail was written, and when the oldest of the failed deliveries in it had failed.
      table.bigint('named_at');
      table.bigint('oldest_failure_at');
      table.text('ending');
    });
    this.addSql('create index alerts_unended on alerts (id) where named_at is not null and ending is null');

    this.createTable('alert_settings', (table) => {
      belongsTo(table, 'workspace_id', 'workspaces').primary();
      table.boolean('all_clear').notNullable();
    });
  }
}
