// A clock runs for each partial response and each destination that takes abandoned ones. Only a respondent's activity
// starts one, so neither an import nor the responses from before the trigger have any.
import { among, BATCH_ROWS, given, lockRows, NOW, sql, type SqlQueries } from '@waybill/database';
import { SKIP_REASONS } from '@waybill/domain';
import { skipDeliveries } from '../outbox/change-state';
import { KEEP_FROM_REMOVAL, loadRoutes, type Route } from '../outbox/routing';

interface Response {
  submissionId: string;
  formId: string;
}

const KEY = { submission: 'uuid', destination: 'uuid' } as const;

/** For a row of `submissions`: someone took its latest answers from a link, and finished them as another response. */
export const FINISHED_ELSEWHERE = sql`(continued_revision_id = revision_id) is true`;

/** For a row of `submissions`. */
export const CAN_BE_ABANDONED = sql`phase = 'partial' and not spam and imported_at is null and not (${FINISHED_ELSEWHERE})`;

export const watchesPartials = ({ enabled, triggers }: Pick<Route, 'enabled' | 'triggers'>) =>
  enabled && triggers.includes('abandoned');

/** By their submissions alone: a state in the same query could tempt a planner to read a destination's history. */
async function abandonedDeliveries(tx: SqlQueries, submissionIds: string[]) {
  return tx.query<{ id: string; state: string; attempts: number; resend: number }>(sql`
    select id, state, attempts, resend from deliveries
    where submission_id ${among(submissionIds)} and event = 'abandoned' ${lockRows('deliveries')}`);
}

/** For locked partial responses. A delivery that has been attempted may have arrived, so it stays the only one. */
export async function restartClocks(tx: SqlQueries, routes: Route[], responses: Response[]): Promise<void> {
  const watching = routes.filter(watchesPartials);
  const clocks = responses.flatMap(({ submissionId: submission, formId }) =>
    watching.flatMap((route) => (route.formId === formId ? { submission, destination: route.id } : [])),
  );
  if (clocks.length === 0) return;
  await tx.query(sql`
    insert into idle_clocks (submission_id, destination_id, active_at)
    select submission, destination, ${NOW} from ${given(KEY, clocks)} where true
    on conflict (submission_id, destination_id) do update set active_at = excluded.active_at`);
  const untried = (await abandonedDeliveries(tx, [...new Set(clocks.map(({ submission }) => submission))]))
    .filter(({ state, attempts, resend }) => state === 'queued' && attempts === 0 && resend === 0)
    .map(({ id }) => id);
  if (untried.length > 0) await skipDeliveries(tx, sql`id ${among(untried)}`, SKIP_REASONS.cameBack);
}

/** For locked responses that have just been finished. Screening stops the retries of an attempt that is in flight. */
export async function stopClocks(tx: SqlQueries, submissionIds: string[]): Promise<void> {
  if (submissionIds.length === 0) return;
  await tx.query(sql`delete from idle_clocks where submission_id ${among(submissionIds)}`);
  const undelivered = (await abandonedDeliveries(tx, submissionIds))
    .filter(({ state }) => state !== 'delivered' && state !== 'skipped')
    .map(({ id }) => id);
  if (undelivered.length > 0) await skipDeliveries(tx, sql`id ${among(undelivered)}`, SKIP_REASONS.completed);
}

/** A response's respondent has done something that stores no answers in it. */
export async function noteActivity(tx: SqlQueries, response: Response): Promise<void> {
  const found = await tx.query(sql`
    select 1 from submissions where id = ${response.submissionId} and ${CAN_BE_ABANDONED} ${lockRows('submissions')}`);
  if (found.length > 0)
    await restartClocks(tx, await loadRoutes(tx, [response.formId], KEEP_FROM_REMOVAL), [response]);
}

/** Deletes a batch of a destination's clocks, and says whether more may be left. */
export async function deleteSomeClocks(tx: SqlQueries, destinationId: string): Promise<boolean> {
  const its = sql`destination_id = ${destinationId}`;
  const deleted = await tx.query(sql`delete from idle_clocks where ${its}
    and submission_id in (select submission_id from idle_clocks where ${its} limit ${BATCH_ROWS}) returning 1`);
  return deleted.length === BATCH_ROWS;
}
