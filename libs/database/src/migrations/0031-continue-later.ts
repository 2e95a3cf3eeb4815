import { belongsTo, SchemaMigration } from './schema-migration';

export class ContinueLater extends SchemaMigration {
  up(): void {
    this.createLinks();
    this.createClocks();
  }

  private createLinks(): void {
    // It names its response by the session, since that may be stored only later.
    this.createTable('resume_links', (table) => {
      table.uuid('id').notNullable().primary();
      belongsTo(table, 'form_id', 'forms');
      table.uuid('session_id').notNullable();
      table.text('token_hash').notNullable().unique();
      table.text('address').notNullable();
      // In lower case.
      table.text('address_key').notNullable().index();
      table.text('respondent_id');
      table.text('page');
      table.integer('form_version').notNullable();
      table.text('language');
      table.text('progress').notNullable();
      table.text('file_ids').notNullable();
      // The opening of a link in which it was saved, and the response's revision that was known there.
      table.text('saved_in').notNullable();
      table.text('basis').notNullable();
      table.text('mail_state').notNullable();
      table.integer('mail_attempts').notNullable();
      table.bigint('mail_due_at');
      table.bigint('created_at').notNullable();
      table.bigint('expires_at').notNullable().index();
      table.index(['form_id', 'session_id']);
    });
    this.addSql(
      'create index resume_links_to_mail on resume_links (mail_due_at) where mail_due_at is not null',
    );
    this.addSql(
      'create index resume_links_of_respondent on resume_links (respondent_id) where respondent_id is not null',
    );
    // The planner's samples would outlive an erasure.
    if (this.onPostgres)
      for (const column of ['address', 'address_key', 'respondent_id', 'page', 'progress'])
        this.addSql(`alter table resume_links alter ${column} set statistics 0`);

    // The latest revision of a response that came from a link, and from which opening of it.
    this.createTable('resumed_revisions', (table) => {
      belongsTo(table, 'submission_id', 'submissions').primary();
      table.uuid('revision_id').notNullable();
      table.text('opening').notNullable();
    });
    this.addColumns('submissions', (table) => void table.uuid('continued_revision_id'));
  }

  private createClocks(): void {
    this.addColumns('destinations', (table) => void table.text('abandoned'));
    this.addSql('create index destinations_for_abandoned on destinations (id) where abandoned is not null');

    // A partial response that a destination will be sent, unless its respondent comes back.
    this.createTable('idle_clocks', (table) => {
      belongsTo(table, 'submission_id', 'submissions');
      belongsTo(table, 'destination_id', 'destinations');
      table.bigint('active_at').notNullable();
      table.primary(['submission_id', 'destination_id']);
      table.index(['destination_id', 'active_at']);
    });
  }
}
