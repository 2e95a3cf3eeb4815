import { Injectable } from '@nestjs/common';
import { Database } from '@waybill/database';
import { findTroubles, troubleFacts } from '@waybill/delivery';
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

  /** Null when nothing is wrong with the destination any more. */
  about(id: string, now: number): Promise<Report | null> {
    return this.database.snapshot(async (tx) => {
      const [trouble] = await findTroubles(tx, [id], now);
      if (!trouble) return null;
      const facts = await troubleFacts(tx, trouble, now);
      if (!facts) return null;
      const { reason, since } = trouble;
      const { form, kind, failedCount, waitingCount, problem, oldestFailureAt } = facts;
      return {
        reason,
        form,
        destination: { id, kind, ...(await this.kinds.describeInForms(tx, [form.id]))(id) },
        failedCount,
        waitingCount,
        since,
        problem,
        purgeAt: purgeWarningAt(oldestFailureAt, this.settings.retentionDays, now),
        url: this.settings.publicUrl + alertPath(reason, form.id, id),
      };
    });
  }
}
