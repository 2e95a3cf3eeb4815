import { Injectable } from '@nestjs/common';
import { BATCH_ROWS, Database, given, joined, newId, NOW, sql, Vault, type Sql } from '@waybill/database';
import { DAY, type BookingReport } from '@waybill/domain';

/** As long as Calendly goes on retrying an event. */
const KEPT_FOR = DAY;
const MOST_RELATED = 50;

/**
 * Events that came before the one that ties their booking to a response. Most are of meetings that no form led to, so
 * they are stored encrypted, and briefly. A report holds ids and times, and names nobody.
 */
@Injectable()
export class UnmatchedReports {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
  ) {}

  async keep(workspaceId: string, report: BookingReport): Promise<void> {
    const keys = this.keysOf(workspaceId, report).map((booking_key) => ({ booking_key }));
    await this.database.transaction(async (tx) => {
      await tx.query(sql`delete from unmatched_booking_reports where (booking_key, id) in (
        select booking_key, id from unmatched_booking_reports where expires_at <= ${NOW} limit ${BATCH_ROWS})`);
      await tx.query(sql`
        insert into unmatched_booking_reports (id, booking_key, workspace_id, sealed_report, expires_at)
        select ${newId()}, booking_key, ${workspaceId}, ${this.vault.seal(report)}, ${NOW} + ${KEPT_FOR}
        from ${given({ booking_key: 'text' }, keys)}`);
    });
  }

  /** Those that share an id with this report, oldest first. */
  async relatedTo(
    workspaceId: string,
    report: BookingReport,
  ): Promise<{ id: string; report: BookingReport }[]> {
    const rows = await this.database.query<{ id: string; sealed_report: string }>(sql`
      select distinct id, sealed_report from unmatched_booking_reports
      where ${this.isKeyOf(workspaceId, report)} and (expires_at > ${NOW}) is true order by id limit ${MOST_RELATED}`);
    return rows.map((row) => ({ id: row.id, report: this.vault.unseal(row.sealed_report) as BookingReport }));
  }

  async forget(workspaceId: string, id: string, report: BookingReport): Promise<void> {
    await this.database.query(
      sql`delete from unmatched_booking_reports where ${this.isKeyOf(workspaceId, report)} and id = ${id}`,
    );
  }

  private isKeyOf(workspaceId: string, report: BookingReport): Sql {
    return sql`booking_key in (${joined(this.keysOf(workspaceId, report).map((key) => sql`${key}`))})`;
  }

  private keysOf(
    workspaceId: string,
    { provider, externalId, replaces, meetingId }: BookingReport,
  ): string[] {
    const ids = new Set([externalId, replaces, meetingId].filter(Boolean));
    return [...ids].map((id) =>
      this.vault.fingerprint(JSON.stringify(['unmatched booking', workspaceId, provider, id])),
    );
  }
}
