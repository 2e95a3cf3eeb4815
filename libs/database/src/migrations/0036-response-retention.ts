import { belongsTo, SchemaMigration } from './schema-migration';

/** The least that delivery history could be kept for. */
const ONE_DAY = 86_400_000;

export class ResponseRetention extends SchemaMigration {
  up(): void {
    // A form without a row keeps its responses for good.
    this.createTable('form_retention', (table) => {
      belongsTo(table, 'form_id', 'forms').primary();
      table.integer('days');
      table.integer('partial_days');
      table.integer('spam_days');
      // How far the removal has come, and the run that may write that.
      table.text('progress').notNullable();
      table.uuid('run_id');
      table.bigint('next_run_at').notNullable();
    });

    // A failed delivery that was purged before anyone had retried or dismissed it.
    this.createTable('purged_failures', (table) => {
      belongsTo(table, 'submission_id', 'submissions');
      // No reference: whoever removes a destination is told only of the failures that it still has.
      table.uuid('destination_id').notNullable();
      table.text('event').notNullable();
      table.uuid('form_id').notNullable().index();
      table.bigint('failed_at').notNullable();
      table.primary(['submission_id', 'destination_id', 'event']);
    });
    this.noteUntracedPurges();
  }

  /** Until now a purged failure left nothing behind. None was newer than the oldest finished delivery that is left. */
  private noteUntracedPurges(): void {
    this.createTable('untraced_purges', (table) => {
      belongsTo(table, 'destination_id', 'destinations').primary();
      table.bigint('purged_before').notNullable();
    });
    const oldest = (state: string) => `select (select min(changed_at) from deliveries
      where destination_id = destinations.id and state = '${state}') as changed_at from destinations`;
    this.addSql(`insert into untraced_purges
      select id, purged_before from destinations cross join (
        select min(changed_at) as purged_before from (
          ${oldest('delivered')} union all ${oldest('failed')} union all select ${Date.now() - ONE_DAY}
        ) as bounds
      ) as bound where created_at < purged_before`);
  }
}
