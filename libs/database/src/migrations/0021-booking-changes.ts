import { belongsTo, SchemaMigration } from './schema-migration';

export class BookingChanges extends SchemaMigration {
  up(): void {
    // What a delivery tells of a booking. It outlives the purged delivery, as a meeting can be months away.
    this.createTable('booking_changes', (table) => {
      table.uuid('delivery_id').notNullable().primary();
      belongsTo(table, 'destination_id', 'destinations').index();
      // Null for a test.
      table.uuid('submission_id').references('submissions.id').onDelete('cascade');
      table.uuid('revision_id').notNullable();
      table.integer('resend').notNullable();
      table.text('facts').notNullable();
      table.index(['submission_id', 'destination_id', 'resend'], 'booking_changes_of_submission');
    });
  }
}
