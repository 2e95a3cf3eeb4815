import { BATCH_ROWS, sql } from '@waybill/database';
import { DATABASES, scratchFolder } from '@waybill/testing';
import { NIL } from 'uuid';
import { expect, it, onTestFinished } from 'vitest';
import { RESPONSES, rowsReadBy, skewedDatabase } from '../activity/query-plans.fixture';
import { countRetryable } from './count-retryable';
import { enrol } from './enrol';
import { parkBatch } from './park';
import { followUp } from './released';
import { loadStandings } from './standings';
import { nextInTurn, release } from './turns';

/** A row that is written costs SQLite its triggers and indexes, which count as this many rows read. */
const WRITE = 25;

it.each(DATABASES)(
  'counts, parks and releases a large backlog a bounded piece at a time, %s',
  async (name) => {
    const folder = scratchFolder();
    const { database, backlogged } = await skewedDatabase(name, folder.path);
    onTestFinished(() => database.close().then(() => folder.remove()));
    const { broken } = backlogged;
    const [{ id: workspaceId }] = await database.query(sql`select id from workspaces`);
    const now = await database.now();
    await database.query(sql`update deliveries set state = 'failed' where state = 'skipped'`);
    const retryable = 0.75 * RESPONSES;

    const standings = await loadStandings(database, [broken]);
    const count = async (since) => (await countRetryable(database, standings, since, now)).get(broken);
    expect([await count(0), await count(1), await count(1000 + RESPONSES - 400)]).toEqual([
      retryable,
      retryable,
      300,
    ]);

    await enrol(database, workspaceId, [[broken, 'host']], { action: 'retry', since: 0 });
    const measured = [];
    for (let batch = 0; batch < 20; batch++) {
      const work = (tx) => parkBatch(tx, sql`true`, NIL);
      if (batch % 6 === 0) measured.push((await rowsReadBy(database, work)).rowsRead);
      else await database.transaction(work);
    }
    expect(Math.max(...measured)).toBeLessThan(BATCH_ROWS * (name === 'sqlite' ? WRITE : 4));
    expect(await database.query(sql`select total, retry_since from recoveries`)).toEqual([
      { total: retryable, retry_since: null },
    ]);

    const { result, rowsRead } = await rowsReadBy(database, async (tx) => {
      const [{ id }] = await nextInTurn(tx, 'host', 10);
      return followUp(tx, await release(tx, id, { requests: 2, rowsEach: 3 }, now), now);
    });
    expect(result.underWay).toHaveLength(2);
    expect(rowsRead).toBeLessThan(10 * WRITE);
  },
);
