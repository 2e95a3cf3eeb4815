import { among, fromJson, sql, toJson, type Json, type Queries } from '@waybill/database';
import { isUnusableCredential } from '@waybill/destinations';
import type { DeliveryEvent, Problem } from '@waybill/domain';

const MENTIONS_RECONNECTING = /\breconnect\b/i;

interface Failed {
  event?: DeliveryEvent;
  destination_id: string;
  changed_at: number;
  problem: Json<Problem> | null;
}

function adviceOnceWorking({ event }: Failed): string {
  const next = event === 'test' ? 'Send another test.' : 'Press "Retry now" to send what failed.';
  return `That was before the account was connected again. ${next}`;
}

/** A problem is stored with the advice of its day. Advice to reconnect gives way once that has been done. */
export async function withPresentAdvice<Row extends Failed>(queries: Queries, rows: Row[]): Promise<Row[]> {
  const advised = new Set(
    rows.filter((row) => MENTIONS_RECONNECTING.test(fromJson(row.problem)?.advice ?? '')),
  );
  if (advised.size === 0) return rows;
  const working = await queries.query<{ id: string; reconnected_at: number | null }>(sql`
    select destinations.id, reconnected_at from destinations join connections on connections.id = connection_id
    where destinations.id ${among([...new Set([...advised].map((row) => row.destination_id))])} and broken_at is null`);
  const reconnectedAt = new Map(working.map(({ id, reconnected_at }) => [id, reconnected_at ?? 0]));

  return rows.map((row) => {
    const problem = advised.has(row) && fromJson(row.problem);
    const at = reconnectedAt.get(row.destination_id);
    if (!problem || at === undefined) return row;
    // Other advice, such as to allow more access, is given of a working connection, and holds until a reconnect.
    const outdated = isUnusableCredential(problem) || row.changed_at <= at;
    return outdated ? { ...row, problem: toJson({ ...problem, advice: adviceOnceWorking(row) }) } : row;
  });
}
