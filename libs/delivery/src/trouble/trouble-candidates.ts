// Destinations that may be in trouble, a page at a time. Each is found by one index probe, so healthy ones cost nothing.
import { sql, type Queries } from '@waybill/database';
import { ownTurn } from '@waybill/runtime';
import { IS_FAILED } from '../outbox/delivery-counts';
import { DESTINATIONS_A_PAGE, destinationsWith } from '../outbox/destinations-with';

const ROWS = {
  failing: IS_FAILED,
  waiting: sql`due_at is not null`,
};
export type CandidateKind = keyof typeof ROWS;

export async function* troubleCandidates(queries: Queries, which: CandidateKind): AsyncGenerator<string[]> {
  yield* destinationsWith(queries, ROWS[which]);
  if (which === 'waiting') return;
  const disconnected = await queries.query<{ id: string }>(
    sql`select id from destinations where connection_id in (select id from connections where broken_at is not null)`,
  );
  while (disconnected.length > 0) {
    yield disconnected.splice(0, DESTINATIONS_A_PAGE).map(({ id }) => id);
    await ownTurn();
  }
}
