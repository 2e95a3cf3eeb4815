// A failed delivery is purged like any other, but its response is still owed, and must not expire.
import { among, BATCH_ROWS, given, sql, type Sql, type SqlQueries } from '@waybill/database';
import { DISMISSED, SKIP_REASONS } from '@waybill/domain';

const withCode = (code: string) => sql`problem like ${`%"code":"${code}"%`}`;

/** For a row of `deliveries`: the destination has the response, or a person has decided that it need not. */
export const SETTLES = sql`(state = 'delivered'
  or (state = 'skipped' and (${withCode(DISMISSED)} or ${withCode(SKIP_REASONS.alreadyThere.code)})))`;

/** The complete response holds all that its partial one did. */
function standsFor(later: Sql, earlier: Sql): Sql {
  return sql`(${later} = ${earlier} or (${later} = 'complete' and ${earlier} in ('partial', 'abandoned')))`;
}

/** For a row of `purged_failures`. It is worked out when asked, so that recording a delivery costs nothing more. */
export const IS_STILL_OWED = sql`not exists (
  select 1 from deliveries where submission_id = purged_failures.submission_id
    and (destination_id = purged_failures.destination_id and changed_at > purged_failures.failed_at
      and ${standsFor(sql`event`, sql`purged_failures.event`)} and ${SETTLES}) is true
  limit 1 offset 0)`;

/** What the purge needs to know of a delivery that it has deleted. */
interface Purged {
  submission_id: string | null;
  event: string;
  state: string;
  changed_at: number;
  settles: unknown;
}

const PURGED = { submission_id: 'uuid', event: 'text', changed_at: 'bigint' } as const;

/** Call in the transaction that purges these deliveries of a destination. */
export async function notePurged(tx: SqlQueries, destinationId: string, purged: Purged[]): Promise<void> {
  const failed = purged.filter(({ submission_id, state }) => submission_id && state === 'failed');
  if (failed.length > 0) {
    await tx.query(sql`
      insert into purged_failures (submission_id, destination_id, event, form_id, failed_at)
      select submission_id, ${destinationId}, event, (select form_id from destinations where id = ${destinationId}), max(changed_at)
      from ${given(PURGED, failed)} where true group by submission_id, event
      on conflict (submission_id, destination_id, event) do update set failed_at = excluded.failed_at
      where purged_failures.failed_at < excluded.failed_at`);
  }
  const settling = purged.filter(({ submission_id, settles }) => submission_id && settles);
  if (settling.length === 0) return;
  await tx.query(sql`
    delete from purged_failures
    where submission_id ${among(settling.flatMap((row) => row.submission_id ?? []))} and destination_id = ${destinationId}
      and exists (select 1 from ${given(PURGED, settling)}
        where given.submission_id = purged_failures.submission_id and given.changed_at > failed_at
          and ${standsFor(sql`given.event`, sql`purged_failures.event`)})`);
}

/** Gives up on a batch of a form's purged failures, known or only possible, and says how many records that took away. */
export async function dismissSomePurgedFailures(tx: SqlQueries, formId: string): Promise<number> {
  const untraced = await tx.query(sql`delete from untraced_purges
    where destination_id in (select id from destinations where form_id = ${formId}) returning 1`);
  const key = sql`submission_id, destination_id, event`;
  const known = await tx.query(sql`delete from purged_failures
    where (${key}) in (select ${key} from purged_failures where form_id = ${formId} limit ${BATCH_ROWS}) returning 1`);
  return untraced.length + known.length;
}
