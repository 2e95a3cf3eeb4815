import { among, sql, type Sql } from '@waybill/database';

/** The forms that someone can open. A request's `Caller` is one. */
export interface Reach {
  workspaceId: string;
  hiddenFormIds?: readonly string[];
}

/** A test of forms' ids, which stays quick however many are hidden. */
export function seenBy({ hiddenFormIds }: Reach): (formId: string) => boolean {
  const hidden = new Set(hiddenFormIds);
  return (formId) => !hidden.has(formId);
}

/** The same as a condition on a column. It only filters, and so changes no query's plan. */
export function isSeen(formId: Sql, { hiddenFormIds = [] }: Reach): Sql {
  return hiddenFormIds.length > 0 ? sql`not (${formId} ${among(hiddenFormIds)})` : sql`true`;
}
