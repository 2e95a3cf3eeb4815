import { SchemaMigration } from './schema-migration';

export class BoundedWork extends SchemaMigration {
  up(): void {
    this.addColumns('deliveries', (table) => {
      // Attempts in a row whose claim ran out, as when the process dies, and those that met a rate limit.
      table.integer('interruptions').notNullable().defaultTo(0);
      table.integer('rate_limits').notNullable().defaultTo(0);
      // What the attempt in flight is sending, although a resubmit may have moved the delivery on.
      table.uuid('leased_revision_id');
    });
    this.addColumns('destinations', (table) => {
      table.bigint('held_since');
      table.integer('hold_streak').notNullable().defaultTo(0);
    });
    // Null on a revision that was stored when all were kept.
    this.addColumns('revisions', (table) => void table.boolean('prunable'));

    // Only rows that have failed an attempt are in these, so a healthy destination pays nothing for them.
    this.addSql(`create index deliveries_failed_when on deliveries (destination_id, state, changed_at, id)
      where state = 'failed' and submission_id is not null`);
    this.addSql(`create index deliveries_retrying_since on deliveries (destination_id, state, budget_started_at)
      where state = 'retrying'`);
    this.addSql(`create index deliveries_postponed on deliveries (destination_id, state, due_at)
      where state = 'retrying' and times_brought_forward < 12 and due_at > changed_at + (1000 << times_brought_forward)`);
  }
}
