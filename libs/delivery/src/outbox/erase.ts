// A delivery can have hundreds of attempts, each with a large transcript, so they go a batch at a time.
import {
  among,
  BATCH_ROWS,
  firstBatch,
  given,
  lockRows,
  ROW_BYTES,
  sql,
  type Flag,
  type Queries,
  type Sql,
} from '@waybill/database';
import { SKIP_REASONS, type DeliveryEvent, type DeliveryState } from '@waybill/domain';
import { SETTLES } from '../retention/purged-failures';
import { skipDeliveries } from './change-state';

/** Picks one batch of the attempts that meet the condition, and says whether that may have left some. */
async function someAttempts(tx: Queries, where: Sql): Promise<{ picked: Sql; areMore: boolean }> {
  const found = await tx.query<{ delivery: string; place: number; bytes: number }>(sql`
    select delivery_id as delivery, number as place, coalesce(octet_length(transcript), 0) + ${ROW_BYTES / 4} as bytes
    from attempts where ${where} limit ${4 * BATCH_ROWS + 1}`);
  const batch = firstBatch(found);
  return {
    picked: sql`(delivery_id, number) in (select delivery, place from ${given({ delivery: 'uuid', place: 'int' }, batch)})`,
    areMore: batch.length < found.length,
  };
}

/**
 * Call before locking a form's submissions to erase them. A round locks its destination and then its deliveries in any
 * order, so erasure takes turns with it there. A destination that has none of these to send is not held up.
 */
export async function lockSendersOf(tx: Queries, formId: string, submissionIds: string[]): Promise<void> {
  await tx.query(sql`
    select id from destinations where form_id = ${formId} and id in (
      select destination_id from deliveries where submission_id ${among(submissionIds)} and (due_at is not null) is true)
    order by id ${lockRows('destinations')}`);
}

/**
 * Erases a batch of what the attempts of these submissions hold, and says whether more is left. Call with their
 * rows locked.
 */
export async function eraseSomeAttempts(tx: Queries, submissionIds: string[]): Promise<boolean> {
  // The lock keeps a settle from adding an attempt behind our back. The purge locks in the same order.
  const deliveries = await tx.query<{ id: string }>(
    sql`select id from deliveries where submission_id ${among(submissionIds)} order by id ${lockRows('deliveries')}`,
  );
  const { picked, areMore } = await someAttempts(
    tx,
    sql`delivery_id ${among(deliveries.map(({ id }) => id))}
      and (revision_id is not null or detail is not null or transcript is not null)`,
  );
  await tx.query(
    sql`update attempts set revision_id = null, detail = null, transcript = null where ${picked}`,
  );
  return areMore;
}

/**
 * Call in the transaction that erased the last of their attempts and deletes these submissions. Their deliveries
 * remain, without anything that could hold an answer. An attempt in flight is erased when it settles.
 */
export async function eraseDeliveries(tx: Queries, submissionIds: string[]): Promise<void> {
  const theirs = sql`submission_id ${among(submissionIds)}`;
  await tx.query(
    sql`update deliveries set revision_id = null, detail = null, progress = null where ${theirs}`,
  );
  await skipDeliveries(tx, sql`${theirs} and due_at is not null`, SKIP_REASONS.responseDeleted);
}

export interface DeletedDelivery {
  submission_id: string | null;
  revision_id: string | null;
  event: DeliveryEvent;
  resend: number;
  state: DeliveryState;
  problem: string | null;
  delivered_on: string | null;
  changed_at: number;
  settles: Flag | null;
}

/**
 * Deletes a batch of a locked destination's deliveries that meet the condition, with their attempts and the sample
 * answers of tests.
 */
export async function deleteSomeDeliveries(
  tx: Queries,
  destinationId: string,
  where: Sql = sql`true`,
): Promise<{ deleted: DeletedDelivery[]; areMore: boolean }> {
  const found = await tx.query<{ id: string }>(
    sql`select id from deliveries where destination_id = ${destinationId} and ${where} limit ${BATCH_ROWS}`,
  );
  const locked = await tx.query<{ id: string }>(sql`
    select id from deliveries where id ${among(found.map(({ id }) => id))} and (${where}) is true
    order by id ${lockRows('deliveries')}`);
  const ids = among(locked.map(({ id }) => id));
  await tx.query(sql`delete from attempts where ${(await someAttempts(tx, sql`delivery_id ${ids}`)).picked}`);
  const deleted = await tx.query<DeletedDelivery>(sql`
    delete from deliveries
    where id ${ids} and not exists (select 1 from attempts where delivery_id = deliveries.id limit 1 offset 0)
    returning submission_id, revision_id, event, resend, state, problem, delivered_on, changed_at, ${SETTLES} as settles`);
  const samples = deleted.flatMap(({ event, revision_id }) =>
    event === 'test' && revision_id ? revision_id : [],
  );
  await tx.query(sql`delete from revisions where id ${among(samples)}`);
  if (samples.length > 0)
    await tx.query(
      sql`delete from booking_changes where delivery_id ${ids} and revision_id ${among(samples)}`,
    );
  return { deleted, areMore: found.length === BATCH_ROWS || deleted.length < found.length };
}
