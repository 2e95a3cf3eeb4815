import { belongsTo, SchemaMigration } from './schema-migration';

const NEWEST = `${Number.MAX_SAFE_INTEGER}, '00000000-0000-0000-0000-000000000000'`;

/** It reads no response. A chore fills the index, and a form is searched without it until then. */
export class SearchIndex extends SchemaMigration {
  up(): void {
    this.createEntries();
    this.createMarks();

    // The terms that so many of a form's responses have that they are no longer indexed.
    this.createTable('search_common_terms', (table) => {
      belongsTo(table, 'form_id', 'forms');
      table.integer('term').notNullable();
      table.primary(['form_id', 'term']);
    });
    if (this.onPostgres) this.addSql('alter table search_common_terms alter term set statistics 0');

    this.createTable('search_states', (table) => {
      belongsTo(table, 'form_id', 'forms').primary();
      // How many entries have been written, and how many had been when common terms were last looked for.
      table.bigint('written').notNullable().defaultTo(0);
      table.bigint('surveyed').notNullable().defaultTo(0);
      // How far the responses from before the index have been read, newest first.
      table.bigint('backfill_at');
      table.uuid('backfill_id');
    });
    this.addSql(
      `insert into search_states (form_id, backfill_at, backfill_id) select id, ${NEWEST} from forms`,
    );
  }

  /** Terms are hashes that Waybill computes, so neither an extension nor the database's locale has a part in them. */
  private createEntries(): void {
    const uuid = this.onPostgres ? 'uuid' : 'char(36)';
    this.addSql(`create table search_entries (
      id ${this.onPostgres ? 'bigint generated always as identity' : 'integer primary key'},
      submission_id ${uuid} not null ${this.onPostgres ? 'primary key' : 'unique'} references submissions (id) on delete cascade,
      revision_id ${uuid} not null,
      form_id ${uuid} not null
      ${this.onPostgres ? ', terms tsvector not null' : ''})`);
    // A prime, so that the sample does not fall in step with a pattern in the responses.
    this.addSql('create index search_entries_sampled on search_entries (form_id, id) where id % 251 = 0');

    if (this.onPostgres) {
      this.addSql('alter table search_entries alter terms set statistics 0');
      this.addSql('create index search_entries_terms on search_entries using gin (terms)');
      return;
    }
    // A deletion only leaves a tombstone, which is quick. The scrubber then merges the terms away.
    this.addSql(`create virtual table search_terms using fts5 (
      terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii)`);
    this.addSql(`create trigger search_entry_deleted after delete on search_entries
      begin delete from search_terms where rowid = old.id; end`);
  }

  /** Each new revision leaves a mark for Insights already. It is passed on once it is counted, so intake writes no more. */
  private createMarks(): void {
    this.createTable('search_marks', (table) => {
      belongsTo(table, 'submission_id', 'submissions').primary();
      table.uuid('form_id').notNullable();
      table.bigint('due_at').notNullable();
      table.index(['form_id', 'due_at', 'submission_id']);
    });
    const trigger = `create trigger pass_mark_on after delete on tally_marks for each row when (old.destination_id is null)`;
    const insert = `insert into search_marks select id, form_id, 0 from submissions where id = old.submission_id
      on conflict (submission_id) do update set due_at = 0;`;
    if (!this.onPostgres) return this.addSql(`${trigger} begin ${insert} end`);
    this.addSql(`create or replace function waybill_pass_mark_on() returns trigger language plpgsql
      as $$ begin ${insert} return null; end $$`);
    this.addSql(`${trigger} execute function waybill_pass_mark_on()`);
  }
}
