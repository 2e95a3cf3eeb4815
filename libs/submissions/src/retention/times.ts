import type { RetentionTimes } from '@waybill/contracts';
import { sql, type SqlQueries } from '@waybill/database';

/** Every response is in one of these, and each has its time. */
export const GROUPS = ['spam', 'partial', 'complete'] as const;
export type Group = (typeof GROUPS)[number];

export const OFF: RetentionTimes = { days: null, partialDays: null, spamDays: null };

export const TIMES = sql`days, partial_days as "partialDays", spam_days as "spamDays"`;

/** Null where responses are kept for good. */
export function daysFor(group: Group, { days, partialDays, spamDays }: RetentionTimes): number | null {
  return { spam: spamDays, partial: partialDays, complete: null }[group] ?? days;
}

export function shortenedGroups(before: RetentionTimes, after: RetentionTimes): Group[] {
  return GROUPS.filter((group) => (daysFor(group, after) ?? Infinity) < (daysFor(group, before) ?? Infinity));
}

export async function timesOf(queries: SqlQueries, formId: string): Promise<RetentionTimes> {
  const [times] = await queries.query<RetentionTimes>(
    sql`select ${TIMES} from form_retention where form_id = ${formId}`,
  );
  return times ?? OFF;
}
