// The first half of a recovery: backlogs are parked, a batch at a time. The destinations of a batch share its rows
// equally and go through each stage in one statement, so thousands of small backlogs cost no more than one large one.
import type { Position } from '@waybill/contracts';
import {
  among,
  BATCH_ROWS,
  byDialect,
  fromJson,
  given,
  joinByKey,
  joinTopRows,
  lockRows,
  NOW,
  sql,
  toJson,
  type Flag,
  type Json,
  type Sql,
  type SqlQueries,
} from '@waybill/database';
import { MAX, NIL } from 'uuid';
import { requeueFailed, UNCLAIMED } from '../outbox/change-state';
import { IS_FAILED } from '../outbox/delivery-counts';
import { IS_SCHEDULED, PARKED_DUE_AT, PARKED_FROM } from '../outbox/parking';
import { TEST_DUE_AT } from '../outbox/queue-deliveries';
import { changeDestinations, keepFromRemoval } from './change-destinations';

/**
 * For a row of `recoveries`, in the words of its index. Nothing of it is released meanwhile, so its oldest delivery
 * goes first, and none can fail again and be met twice.
 */
export const IS_PARKING = sql`(retry_since is not null or resuming)`;

const DESTINATIONS_A_BATCH = 100;
const PAST_ALL: Position = { at: PARKED_FROM, id: NIL };

/** A destination in a batch. Each stage notes on it what it has done, and what is left. */
interface Parking {
  id: string;
  ordered: boolean;
  since: number | null;
  /** How far the rows that are due later have been gone through. */
  after: Position;
  resuming: boolean;
  parked: number;
  /** Those of them that had failed, or were waiting for a retry. */
  retried: number;
}

interface ParkingRow
  extends Pick<Parking, 'id' | 'since'>, Record<'resuming' | 'enabled' | 'paused' | 'ordered', Flag> {
  after: Json<Position> | null;
  now: number;
}

interface Found extends Position {
  destinationId: string;
  /** It waits for a retry, and was first queued within the time asked for. */
  isWanted: Flag | null;
}

const COLUMNS = {
  parking: 'uuid',
  since: 'bigint',
  after_at: 'bigint',
  after_id: 'uuid',
  resuming: 'boolean',
} as const;

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

/** For a batch this large, `joinTopRows` would tempt PostgreSQL to hash the whole table. */
function joinFirst(rows: Sql): Sql {
  return byDialect({
    postgres: () => sql`cross join lateral (select * ${rows}) as deliveries`,
    sqlite: () => joinTopRows('deliveries', sql`select id ${rows}`),
  });
}

class Batch {
  private readonly rowsEach: number;
  private readonly byId: Map<string, Parking>;

  constructor(
    private readonly tx: SqlQueries,
    private readonly parkings: Parking[],
  ) {
    this.rowsEach = Math.floor(BATCH_ROWS / parkings.length);
    this.byId = new Map(parkings.map((parking) => [parking.id, parking]));
  }

  /** A destination goes on to a stage only when the one before has come up short for it. */
  async run(): Promise<void> {
    await this.parkPostponed(
      this.parkings.filter(({ since, after }) => since !== null && after.at < PAST_ALL.at),
    );
    const retried = await this.parkFailed(
      this.parkings.filter(({ since, after }) => since !== null && after.at === PAST_ALL.at),
    );
    for (const parking of retried) if (!parking.ordered) parking.since = null;
    // What "In order" was holding back would all follow as soon as the head of its line had arrived.
    const lines = retried.filter(({ ordered }) => ordered);
    await this.parkHeld([
      ...lines,
      ...this.parkings.filter(({ since, resuming }) => since === null && resuming),
    ]);
  }

  private async parkPostponed(parkings: Parking[]): Promise<void> {
    const later = sql`(due_at, id) > (after_at, after_id) and ${IS_SCHEDULED} order by due_at, id`;
    const { rows, exhausted } = await this.find(parkings, later);
    for (const { destinationId, at, id } of rows)
      Object.assign(this.byId.get(destinationId) ?? {}, { after: { at, id } });
    for (const parking of exhausted) parking.after = PAST_ALL;
    const wanted = rows.filter(({ isWanted }) => isWanted);
    this.count(await this.parkPending(wanted, sql`due_at > ${NOW}`), 'parked', 'retried');
  }

  /** Returns those that have no more. */
  private async parkFailed(parkings: Parking[]): Promise<Parking[]> {
    const { rows, exhausted } = await this.find(
      parkings,
      sql`${IS_FAILED} and queued_at >= since order by queued_at`,
    );
    if (rows.length > 0)
      this.count(
        await requeueFailed(this.tx, sql`id ${among(idsOf(rows))}`, PARKED_DUE_AT),
        'parked',
        'retried',
      );
    return exhausted;
  }

  /**
   * What a pause or a line has been holding. A pause lasts until the last row is parked, or the engine would take the
   * rest at full speed. That includes the rows that are due later, which the first success would bring forward.
   */
  private async parkHeld(parkings: Parking[]): Promise<void> {
    const upTo = sql`case when resuming then ${PARKED_FROM - 1} else ${NOW} end`;
    const held = sql`due_at > ${TEST_DUE_AT} and due_at <= ${upTo} and ${UNCLAIMED} order by due_at`;
    const { rows, exhausted } = await this.find(parkings, held);
    const resumed = idsOf(exhausted.filter(({ resuming }) => resuming));
    // Before the deliveries, as a worker locks them in that order too.
    if (resumed.length > 0) await changeDestinations(this.tx, resumed, sql`paused = ${false}`, sql`paused`);
    for (const parking of exhausted) Object.assign(parking, { since: null, resuming: false });
    this.count(await this.parkPending(rows), 'parked');
  }

  /** Each destination's share of the rows that an index gives in that order, and the destinations that had fewer. */
  private async find(parkings: Parking[], stretch: Sql): Promise<{ rows: Found[]; exhausted: Parking[] }> {
    if (parkings.length === 0) return { rows: [], exhausted: [] };
    const wanted = parkings.map(({ id, since, after, resuming }) => ({
      parking: id,
      since,
      resuming,
      after_at: after.at,
      after_id: after.id,
    }));
    const first = sql`from deliveries where destination_id = parking and ${stretch} limit ${this.rowsEach}`;
    const rows = await this.tx.query<Found>(sql`
      select deliveries.id, due_at as at, destination_id as "destinationId",
        state = 'retrying' and queued_at >= since as "isWanted"
      from ${given(COLUMNS, wanted)} ${joinFirst(first)} order by due_at, deliveries.id`);
    const isExhausted = ({ id }: Parking) =>
      rows.filter((row) => row.destinationId === id).length < this.rowsEach;
    return { rows, exhausted: parkings.filter(isExhausted) };
  }

  /** Returns the destination of each row that it parked. */
  private async parkPending(rows: Found[], where: Sql = sql`true`): Promise<string[]> {
    if (rows.length === 0) return [];
    return idsOf(
      await this.tx.query(sql`
        update deliveries set due_at = ${PARKED_DUE_AT}
        where id ${among(idsOf(rows))} and (${IS_SCHEDULED} and ${UNCLAIMED} and ${where}) is true
        returning destination_id as id`),
    );
  }

  private count(destinationIds: string[], ...counts: ('parked' | 'retried')[]): void {
    for (const parking of destinationIds.flatMap((id) => this.byId.get(id) ?? []))
      for (const count of counts) parking[count]++;
  }
}

function toParking({ id, since, after, resuming, enabled, paused, ordered, now }: ParkingRow): Parking {
  return {
    id,
    ordered: Boolean(ordered),
    // Someone may have turned it off or resumed it since.
    since: enabled ? since : null,
    resuming: Boolean(resuming && paused),
    after: fromJson(after) ?? { at: now, id: MAX },
    parked: 0,
    retried: 0,
  };
}

async function save(tx: SqlQueries, parkings: Parking[]): Promise<void> {
  const columns = {
    id: 'uuid',
    since: 'bigint',
    after: 'text',
    still_resuming: 'boolean',
    parked: 'int',
  } as const;
  const rows = parkings.map(({ id, since, after, resuming, parked }) => ({
    id,
    since,
    after: toJson(after),
    still_resuming: resuming,
    parked,
  }));
  // What has been parked may be older than what was last released, which must then not wait for it.
  await tx.query(sql`
    update recoveries set retry_since = given.since, retry_after = given.after, resuming = still_resuming,
      total = total + parked, remaining = remaining + parked, last_released_id = null
    from ${given(columns, rows)} where destination_id = given.id`);
}

/**
 * One batch, for the first of the recoveries that meet the condition and come after that destination. Returns the
 * destinations that it worked on, and the number of deliveries that it retried.
 */
export async function parkBatch(
  tx: SqlQueries,
  where: Sql,
  afterId: string,
): Promise<{ destinationIds: string[]; retried: number }> {
  const ids = idsOf(
    await tx.query(sql`select destination_id as id from recoveries
      where ${IS_PARKING} and destination_id > ${afterId} and ${where} order by destination_id limit ${DESTINATIONS_A_BATCH}`),
  );
  await keepFromRemoval(tx, ids);
  const rows = await tx.query<ParkingRow>(sql`
    select destination_id as id, retry_since as since, retry_after as after, resuming, enabled, paused, ordered, ${NOW} as now
    from recoveries ${joinByKey('destinations', sql`destinations.id = destination_id`)}
    where destination_id ${among(ids)} and ${IS_PARKING} is true
    order by destination_id ${lockRows('recoveries')}`);
  const parkings = rows.map(toParking);
  if (parkings.length > 0) {
    await new Batch(tx, parkings).run();
    await save(tx, parkings);
  }
  return {
    destinationIds: idsOf(parkings),
    retried: parkings.reduce((sum, { retried }) => sum + retried, 0),
  };
}
