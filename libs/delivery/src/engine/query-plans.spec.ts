import { among, sql } from '@waybill/database';
import { DATABASES, scratchFolder } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { rowsReadBy, skewedDatabase } from '../activity/query-plans.fixture';
import { requeueFailed } from '../outbox/change-state';
import { destinationsWith } from '../outbox/destinations-with';
import { findCandidates, readQueueState } from './find-due';
import { renewLeases } from './renew-leases';
import { settleAndClaim } from './round';
import { examine } from './sweep';

const HELPERS = { kindOf: () => undefined, targetRateOf: () => null, reserve: (_, candidates) => candidates };
const REQUEST = { finished: [], held: [], wanted: 0, quick: false };

describe.each(DATABASES)("the engine's query plans beside a large backlog, %s", (name) => {
  const folder = scratchFolder();
  let database, broken;
  beforeAll(async () => {
    const seeded = await skewedDatabase(name, folder.path);
    database = seeded.database;
    broken = seeded.backlogged.broken;
  });
  afterAll(async () => {
    await database?.close();
    folder.remove();
  });

  async function readsAtMost(rows, work) {
    const { result, rowsRead } = await rowsReadBy(database, work);
    expect(rowsRead).toBeLessThanOrEqual(rows);
    return result;
  }

  it('the sweep reads only a few rows', async () => {
    const findings = await readsAtMost(50, async (queries) => {
      const { value: ids } = await destinationsWith(queries, sql`due_at is not null`).next();
      return examine(queries, ids);
    });
    expect([findings.length, findings.filter(({ due }) => due).map(({ id }) => id)]).toEqual([2, [broken]]);
  });

  it('so do the count in flight and the next due time', async () => {
    const queue = await readsAtMost(10, (queries) => readQueueState(queries, broken, 1500));
    expect(queue).toMatchObject({ inFlight: 0, firstDueAt: 1002, nextDueAt: 1502 });
  });

  it('so do a claim, its renewal, and a success on Persistent', async () => {
    const { claims } = await readsAtMost(100, (queries) =>
      settleAndClaim(queries, HELPERS, broken, { ...REQUEST, wanted: 2 }),
    );
    expect(claims).toHaveLength(2);
    expect(await readsAtMost(30, (queries) => renewLeases(queries, claims))).toEqual([]);
    const finished = claims.map((claim) => ({
      claim,
      outcome: { type: 'delivered' },
      startedAt: 0,
      durationMs: 0,
    }));
    await readsAtMost(150, (queries) => settleAndClaim(queries, HELPERS, broken, { ...REQUEST, finished }));
    expect(await database.query(sql`select delivered from delivery_days`)).toEqual([{ delivered: 2 }]);
  });

  it('so do the sweep and a claim of a destination that sends in order, within a rate limit', async () => {
    const set = (ordered, rate) =>
      database.query(
        sql`update destinations set ordered = ${ordered}, rate_limit = ${rate} where id = ${broken}`,
      );
    const round = (queries) => settleAndClaim(queries, HELPERS, broken, { ...REQUEST, wanted: 16 });
    await set(true, '{"requests":1,"perSeconds":60}');
    expect((await readsAtMost(25, (queries) => examine(queries, [broken])))[0].due).toBeFalsy();
    expect((await readsAtMost(40, round)).claims).toEqual([]);

    const [head] = await database.query(sql`update deliveries set due_at = 1
      where destination_id = ${broken} and queued_at = 1000 returning id`);
    expect((await readsAtMost(25, (queries) => examine(queries, [broken])))[0].due).toBeTruthy();
    const { claims } = await readsAtMost(80, round);
    expect(claims).toMatchObject([{ deliveryId: head.id, holdsSlots: true }]);
    await set(false, null);
  });

  it('so does a retry of chosen responses', async () => {
    const failed = await database.query(
      sql`select submission_id from deliveries where state = 'failed' limit 2`,
    );
    const theirs = sql`submission_id ${among(failed.map((row) => row.submission_id))}`;
    expect(await readsAtMost(50, (queries) => requeueFailed(queries, theirs))).toHaveLength(2);
  });

  it('so does a claim when a whole backlog has come due since statistics were gathered', async () => {
    await database.query(
      sql`update deliveries set due_at = queued_at where due_at is not null and destination_id = ${broken}`,
    );
    expect(
      await readsAtMost(name === 'postgres' ? 50 : 100, (queries) => findCandidates(queries, broken, 16)),
    ).toHaveLength(16);
  });
});
