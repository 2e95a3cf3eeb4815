// What each response has added to its form's tallies.
import { among, fromJson, given, sql, type Json, type SqlQueries } from '@waybill/database';
import { admitCampaigns, changeTallies, lockTallies, MOST_CAMPAIGNS } from './store-tallies';
import type { Entry } from './tally';

/** By submission id. */
export type Entries = Map<string, Entry>;

export async function talliedEntries(queries: SqlQueries, submissionIds: string[]): Promise<Entries> {
  const rows = await queries.query<{ submission_id: string; entry: Json<Entry> }>(
    sql`select submission_id, entry from tallied_responses where submission_id ${among(submissionIds)}`,
  );
  return new Map(rows.map((row) => [row.submission_id, fromJson(row.entry)]));
}

/** Call under `lockTallies`. A response that is only in `before` no longer counts. */
export async function replaceEntries(
  tx: SqlQueries,
  formId: string,
  before: Entries,
  after: Entries,
): Promise<void> {
  await admitCampaigns(tx, formId, [...after.values()], MOST_CAMPAIGNS.responses);
  const differing = (entries: Entries, others: Entries) =>
    [...entries].filter(([id, entry]) => {
      const other = others.get(id);
      return !other || JSON.stringify(entry) !== JSON.stringify(other);
    });
  const [removed, added] = [differing(before, after), differing(after, before)];
  await changeTallies(
    tx,
    formId,
    added.map(([, entry]) => entry),
    removed.map(([, entry]) => entry),
  );

  const gone = removed.map(([id]) => id).filter((id) => !after.has(id));
  if (gone.length > 0) await tx.query(sql`delete from tallied_responses where submission_id ${among(gone)}`);
  if (added.length === 0) return;
  const rows = added.map(([id, entry]) => ({ id, entry: JSON.stringify(entry) }));
  await tx.query(sql`
    insert into tallied_responses (submission_id, entry) select * from ${given({ id: 'uuid', entry: 'text' }, rows)} where true
    on conflict (submission_id) do update set entry = excluded.entry`);
}

/** Call in the transaction that deletes these responses, just before it does. */
export async function untally(tx: SqlQueries, formId: string, submissionIds: string[]): Promise<void> {
  await lockTallies(tx, formId);
  await replaceEntries(tx, formId, await talliedEntries(tx, submissionIds), new Map());
  // No worker may be running to take them.
  await tx.query(
    sql`delete from tally_marks where form_id = ${formId} and submission_id ${among(submissionIds)}`,
  );
}
