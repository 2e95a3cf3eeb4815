import { belongsTo, SchemaMigration } from './schema-migration';

const START = `${Number.MAX_SAFE_INTEGER}, '00000000-0000-0000-0000-000000000000'`;

/** Whatever changes how a response is counted, and the mark that it leaves. */
const MARKS = [
  {
    name: 'revised',
    event: 'insert on revisions',
    when: 'new.submission_id is not null',
    mark: 'values (new.form_id, new.submission_id, null)',
  },
  {
    name: 'judged',
    event: 'update of spam on submissions',
    when: 'new.spam <> old.spam',
    mark: 'values (new.form_id, new.id, null)',
  },
  {
    // A booking's rows are replaced at each change.
    name: 'booked',
    event: 'insert on bookings',
    when: 'true',
    mark: 'select form_id, id, null from submissions where id = new.submission_id',
  },
  {
    // The destination may be removed before the mark is read. Only a mail's sealed settings tell whether it counts.
    name: 'delivered',
    event: 'update of state on deliveries',
    when: `new.state = 'delivered' and new.event = 'complete' and new.submission_id is not null`,
    mark: `select form_id, new.submission_id, case when kind <> 'email' then id end
      from destinations where id = new.destination_id`,
  },
];

export class Insights extends SchemaMigration {
  up(): void {
    this.addColumns('submissions', (table) => {
      table.text('device');
      table.boolean('visited');
    });
    this.createTallies();
    this.createMarks();

    // The zone that a form's days are in, and how far a count of all its responses has come, newest first.
    this.createTable('tally_states', (table) => {
      belongsTo(table, 'form_id', 'forms').primary();
      table.text('time_zone').notNullable();
      table.bigint('recount_at');
      table.uuid('recount_id');
    });
    this.addSql(`insert into tally_states
      select forms.id, time_zone, ${START} from forms join workspaces on workspaces.id = workspace_id`);
  }

  private createTallies(): void {
    // An empty campaign, language or device stands for all, and `split_by` says which of the three are not empty.
    this.createTable('tallies', (table) => {
      belongsTo(table, 'form_id', 'forms');
      table.integer('split_by').notNullable();
      for (const column of ['day', 'campaign', 'language', 'device']) table.text(column).notNullable();
      for (const column of ['views', 'starts', 'responses', 'completions', 'visited', 'booked', 'delivered'])
        table.bigint(column).notNullable();
      table.text('details').notNullable();
      table.primary(['form_id', 'split_by', 'day', 'campaign', 'language', 'device']);
    });

    // What each response has added to the tallies, so that exactly this can be taken out again.
    this.createTable('tallied_responses', (table) => {
      belongsTo(table, 'submission_id', 'submissions').primary();
      table.text('entry').notNullable();
    });

    if (!this.onPostgres) return;
    // The planner's samples would outlive an erasure.
    this.addSql('alter table tallies alter details set statistics 0, alter campaign set statistics 0');
    this.addSql('alter table tallied_responses alter entry set statistics 0');
  }

  /** Triggers write them, so that no change can be left out. With no key and no reference, they wait for no lock. */
  private createMarks(): void {
    this.createTable('tally_marks', (table) => {
      table.uuid('form_id').notNullable();
      table.uuid('submission_id').notNullable();
      table.uuid('destination_id');
      table.index(['form_id', 'submission_id']);
    });
    for (const { name, event, when, mark } of MARKS) {
      const trigger = `create trigger mark_${name} after ${event} for each row when (${when})`;
      const insert = `insert into tally_marks ${mark};`;
      if (!this.onPostgres) {
        this.addSql(`${trigger} begin ${insert} end`);
        continue;
      }
      this.addSql(`create or replace function waybill_mark_${name}() returns trigger language plpgsql
        as $$ begin ${insert} return null; end $$`);
      this.addSql(`${trigger} execute function waybill_mark_${name}()`);
    }
  }
}
