import { BATCH_ROWS, sql } from '@waybill/database';
import { DATABASES, scratchFolder } from '@waybill/testing';
import { MAX, NIL } from 'uuid';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadPastRows } from '../repair/past-deliveries';
import { countOn, nextBatch, nextResponses } from '../repair/repair-batches';
import { healthOfForms } from './backlog';
import { loadCardFacts } from './card-facts';
import { DeliveryHistory } from './delivery-history';
import { loadStandings, loadUndelivered } from './groups/standings';
import { RESPONSES, rowsReadBy, skewedDatabase } from './query-plans.fixture';

describe.each(DATABASES)('query plans on skewed data, %s', (name) => {
  const folder = scratchFolder();
  let database, healthy, backlogged;
  beforeAll(async () => ({ database, healthy, backlogged } = await skewedDatabase(name, folder.path)));
  afterAll(async () => {
    await database?.close();
    folder.remove();
  });

  async function readsAtMost(rows, work) {
    const { result, rowsRead } = await rowsReadBy(database, work);
    expect(rowsRead).toBeLessThanOrEqual(rows);
    return result;
  }

  it.each([
    [
      'all of a history',
      () => sql`select count(problem) from deliveries where destination_id = ${healthy.busy}`,
    ],
    [
      'a backlog, even in an index',
      () => sql`select count(*) from deliveries
        where destination_id = ${backlogged.broken} and state = 'failed' and submission_id is not null`,
    ],
  ])('a query that reads %s is caught', async (_, recount) => {
    const { rowsRead } = await rowsReadBy(database, (queries) => queries.query(recount()));
    expect(rowsRead).toBeGreaterThan(300);
  });

  it('cards do not read the successes', async () => {
    const facts = await readsAtMost(200, (queries) =>
      loadCardFacts(queries, [healthy.busy, healthy.quiet], ''),
    );
    expect(facts.get(healthy.busy).backlog).toMatchObject({
      failedCount: 20,
      waitingCount: 20,
      skippedCount: 20,
    });
  });

  it('cards and the forms list count a large backlog exactly, without reading it', async () => {
    const { formId, broken } = backlogged;
    const facts = await readsAtMost(100, (queries) => loadCardFacts(queries, [broken], ''));
    expect(facts.get(broken).backlog).toMatchObject({
      failedCount: RESPONSES / 4,
      waitingCount: RESPONSES / 2,
      skippedCount: RESPONSES / 4,
      backlogSince: 1001,
    });
    const healthOf = await readsAtMost(50, (queries) => healthOfForms(queries, [formId]));
    expect(healthOf(formId)).toMatchObject({ failedCount: RESPONSES / 4, lastFailureAt: 997 + RESPONSES });
  });

  it("the workspace's survey reads neither a backlog nor the successes", async () => {
    const ids = [healthy.busy, backlogged.broken];
    const standings = await readsAtMost(20, (queries) => loadStandings(queries, ids));
    expect(standings.map(({ failedCount }) => failedCount)).toEqual(
      expect.arrayContaining([20, RESPONSES / 4]),
    );
    const undelivered = await readsAtMost(60, (queries) => loadUndelivered(queries, ids));
    expect(undelivered).toContainEqual(
      expect.objectContaining({ id: backlogged.broken, since: 1000, erredAt: 997 + RESPONSES }),
    );
  });

  it.each([
    ['the latest', () => ({}), 50],
    ['an old page', () => ({ cursor: `1100_${MAX}` }), 50],
    ['a rare status', () => ({ status: 'failed' }), 20],
    ['a quiet destination', () => ({ destinationId: healthy.quiet }), 3],
  ])('history reads only a page for %s', async (_, filter, length) => {
    const destinations = [{ id: healthy.busy }, { id: healthy.quiet }];
    const { items } = await readsAtMost(300, (queries) =>
      new DeliveryHistory().page(queries, destinations, { limit: 50, ...filter() }),
    );
    expect(items).toHaveLength(length);
  });

  it.each(['retry', 'dismiss', 'backfill'])('a batch of "%s" reads only its own rows', async (action) => {
    const { formId, broken: destinationId } = backlogged;
    const repair = { action, formId, destinationId, after: { at: 2000, id: NIL }, startedAt: Date.now() };
    const { ids } = await readsAtMost(3 * BATCH_ROWS, (queries) => nextBatch(queries, repair));
    expect(ids).toHaveLength(BATCH_ROWS);
  });

  it("what became of a batch of past responses is read without the destination's history", async () => {
    const { ids } = await nextResponses(database, healthy.formId, { at: 2000, id: NIL });
    const past = await readsAtMost(4 * BATCH_ROWS, (queries) => loadPastRows(queries, healthy.busy, ids));
    expect([...past.values()].flat()).toHaveLength(BATCH_ROWS);
  });

  it('a repair counts its rows a stretch at a time, and exactly', async () => {
    const start = { at: 0, id: NIL };
    const repair = { action: 'backfill', formId: backlogged.formId, counted: start, startedAt: Date.now() };
    const counts = [];
    while (repair.counted) {
      const { count, counted } = await countOn(database, repair);
      counts.push(count);
      repair.counted = counted;
    }
    expect(counts).toEqual([5000, 5000, RESPONSES - 10_000]);
  });

  it('a page of many destinations is the same as if all their rows had been sorted', async () => {
    const destinations = [healthy.busy, healthy.quiet, backlogged.broken].map((id) => ({ id }));
    for (const at of [1002, 1030, 1061, 5000]) {
      const { items } = await new DeliveryHistory().page(database, destinations, {
        limit: 3,
        cursor: `${at}_${MAX}`,
      });
      const sorted = await database.query(
        sql`select id from deliveries where changed_at <= ${at} order by changed_at desc, id desc limit 3`,
      );
      expect(items.map(({ id }) => id)).toEqual(sorted.map(({ id }) => id));
    }
  });
});
