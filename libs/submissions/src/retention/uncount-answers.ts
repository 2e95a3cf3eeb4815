import { among, sql, type SqlQueries } from '@waybill/database';
import { changeTallies, lockTallies } from '../insights/store-tallies';
import { talliedEntries } from '../insights/tallied-responses';
import { DESTINATIONS, OUTCOMES } from '../insights/tally';

/**
 * Call in the transaction that removes these expired responses. Their answers leave the summaries. That they came
 * stays counted, as their visits do, or every past month would show visits and no responses.
 */
export async function uncountAnswers(tx: SqlQueries, formId: string, submissionIds: string[]): Promise<void> {
  await lockTallies(tx, formId);
  const entries = [...(await talliedEntries(tx, submissionIds)).values()];
  const withoutAnswers = entries.map(({ details = {}, ...counts }) => ({
    details: { [OUTCOMES]: details[OUTCOMES] ?? {}, [DESTINATIONS]: details[DESTINATIONS] ?? {} },
    ...counts,
  }));
  await changeTallies(tx, formId, withoutAnswers, entries);
  // The erasure then finds nothing to take out.
  await tx.query(sql`delete from tallied_responses where submission_id ${among(submissionIds)}`);
}
