import { Injectable } from '@nestjs/common';
import { Database, type Queries } from '@waybill/database';
import { findTroubles, inPages, troubleFacts } from '@waybill/delivery';
import { DestinationKinds } from '@waybill/destinations';
import { alertPath, purgeWarningAt, type AlertReason, type Problem } from '@waybill/domain';
import { Settings } from '@waybill/settings';

/** All that an alert says. It is read without touching an answer or anything that the other side said. */
export interface Report {
  reason: AlertReason;
  form: { id: string; name: string };
  destination: { id: string; kind: string; label: string; detail: string | null };
  failedCount: number;
  waitingCount: number;
  since: number;
  problem: Problem | null;
  oldestFailureAt: number | null;
  /** When the oldest failed row will be purged; set only in its last week. */
  purgeAt: number | null;
  url: string;
}

@Injectable()
export class Reports {
  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly settings: Settings,
  ) {}

  /** By destination, for those with which something is still wrong. */
  async about(destinationIds: string[], now: number): Promise<Map<string, Report>> {
    const reports = new Map<string, Report>();
    for await (const page of inPages(destinationIds))
      for (const report of await this.database.snapshot((tx) => this.read(tx, page, now)))
        reports.set(report.destination.id, report);
    return reports;
  }

  private async read(tx: Queries, destinationIds: string[], now: number): Promise<Report[]> {
    const troubles = await troubleFacts(tx, await findTroubles(tx, destinationIds, now), now);
    const describe = await this.kinds.describeInForms(
      tx,
      troubles.map(({ form }) => form.id),
    );
    return troubles.map(({ destinationId: id, kind, ...facts }) => ({
      ...facts,
      destination: { id, kind, ...describe(id) },
      purgeAt: purgeWarningAt(facts.oldestFailureAt, this.settings.retentionDays, now),
      url: this.settings.publicUrl + alertPath(facts.reason, facts.form.id, id),
    }));
  }
}
