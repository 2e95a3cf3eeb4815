import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryBudget } from '@waybill/runtime';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { emptyLocation, open } from '../database.fixture';
import { given } from '../dialect';
import { sql } from '../sql';
import { Upkeep } from '../upkeep';
import { Scrubber } from './scrubber';
import { zeroUnusedSpace } from './unused-space';
import { emptyWriteAheadLog } from './write-ahead-log';

const ROWS = 1500;
const ALL = Array.from({ length: ROWS }, (_, id) => id);
const shuffled = (seed) => fc.sample(fc.shuffledSubarray(ALL, { minLength: ROWS }), { seed, numRuns: 1 })[0];
const scrubberOf = (database) => new Scrubber(database, new Upkeep(database, new MemoryBudget()));

/** A table that no migration knows, with an index on its text, and some rows that overflow their page. */
async function filled({ autoVacuum = false } = {}) {
  const location = await emptyLocation('sqlite');
  const database = await open(location);
  if (autoVacuum) {
    await database.query(sql`pragma auto_vacuum = incremental`);
    await database.query(sql`vacuum`);
  }
  await database.query(sql`create table notes (id integer primary key, note text unique)`);
  const rows = shuffled(0).map((id) => ({ id, note: `<note ${id}>`.repeat(id % 50 ? 3 + (id % 23) : 900) }));
  await database.query(sql`insert into notes select * from ${given({ id: 'int', note: 'text' }, rows)}`);
  return {
    location,
    database,
    remove: (ids) =>
      database.transaction(async (tx) => {
        for (const id of ids) await tx.query(sql`delete from notes where id = ${id}`);
      }),
    readable(ids) {
      const files = readdirSync(location.dataDir).map((name) =>
        readFileSync(join(location.dataDir, name), 'latin1'),
      );
      const found = new Set(files.join('').match(/<note \d+>/g));
      return ids.filter((id) => found.has(`<note ${id}>`));
    },
    async expectIntact(removed) {
      expect(await database.query(sql`pragma integrity_check`)).toEqual([{ integrity_check: 'ok' }]);
      const gone = new Set(removed);
      expect(await database.query(sql`select id, note from notes order by id`)).toEqual(
        rows.filter(({ id }) => !gone.has(id)).sort((a, b) => a.id - b.id),
      );
    },
  };
}

describe('scrubbing SQLite’s files', () => {
  it('leaves no byte of rows that were deleted in any order, and changes no other row', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: ROWS }), async (seed, count) => {
        const { database, remove, readable, expectIntact } = await filled();
        const doomed = shuffled(seed).slice(0, count);
        await remove(doomed);
        await scrubberOf(database).carryOn();
        expect(readable(doomed)).toEqual([]);
        await expectIntact(doomed);
      }),
      { numRuns: 4, endOnFailure: true },
    ));

  it('removes at its start the copies that an earlier process left', async () => {
    const { location, database, remove, readable } = await filled();
    const doomed = shuffled(1).slice(0, 0.9 * ROWS);
    await remove(doomed);
    await emptyWriteAheadLog(database);
    expect(readable(doomed)).not.toEqual([]);

    await scrubberOf(await open(location)).carryOn();
    expect(readable(doomed)).toEqual([]);
  });

  it('rests until a row is deleted, other than a mark that was counted', async () => {
    const { database, remove, readable } = await filled();
    await database.query(sql`create table tally_marks as select 'an id' as submission_id`);
    const scrubber = scrubberOf(database);
    await scrubber.carryOn();
    await scrubber.carryOn();
    const batches = vi.spyOn(database, 'transaction');
    await database.query(sql`insert into notes values (-1, 'new')`);
    await database.query(sql`delete from tally_marks`);
    await scrubber.carryOn();
    expect(batches).not.toHaveBeenCalled();

    await remove(ALL);
    await scrubber.carryOn();
    expect(readable(ALL)).toEqual([]);
  });

  it('leaves a backup its snapshot, and finishes once that has ended', async () => {
    const { location, database, remove, readable } = await filled();
    const scrubber = scrubberOf(database);
    const doomed = shuffled(2).slice(0, 0.9 * ROWS);
    const backup = await open(location);
    await backup.snapshot(async (tx) => {
      const before = await tx.query(sql`select note from notes`);
      await remove(doomed);
      for (let call = 0; call < 4; call++) await scrubber.carryOn();
      expect(await emptyWriteAheadLog(database)).toBe(false);
      expect(await tx.query(sql`select note from notes`)).toEqual(before);
    });

    await scrubber.carryOn();
    expect(readable(doomed)).toEqual([]);
    expect(await database.query(sql`pragma busy_timeout`)).toEqual([{ timeout: 5000 }]);
  });

  it('merges the terms of deleted rows out of a full-text index that is being written meanwhile', async () => {
    const { database, location } = await filled();
    await database.query(
      sql`create virtual table words using fts5 (text, content = '', contentless_delete = 1, detail = none)`,
    );
    // FTS5 leaves out the start that a word shares with the one before it.
    const wordsOf = (id) =>
      Array.from({ length: 12 }, (_, n) => `${n}x${id}is${id}of${id % 3 ? 'kept' : 'gone'}`);
    const add = (ids) =>
      database.query(sql`insert into words (rowid, text)
        select * from ${given(
          { id: 'int', text: 'text' },
          ids.map((id) => ({ id, text: wordsOf(id).join(' ') })),
        )}`);
    for (let first = 0; first < ROWS; first += 250) await add(ALL.slice(first, first + 250));
    await database.query(sql`delete from words where rowid in (select id from notes where id % 3 = 0)`);
    const bytes = () =>
      readdirSync(location.dataDir)
        .map((name) => readFileSync(join(location.dataDir, name), 'latin1'))
        .join('');
    expect(bytes().includes('ofgone')).toBe(true);

    let isDone = false;
    const scrubbing = scrubberOf(database)
      .carryOn()
      .then(() => (isDone = true));
    let added = 0;
    for (; !isDone; await sleep(5)) await add([ROWS + 1 + 3 * added++]);
    await scrubbing;
    expect(bytes().includes('ofgone')).toBe(false);
    await database.query(sql`insert into words (words) values ('integrity-check')`);
    expect(await database.query(sql`select rowid from words where words match '0x*'`)).toHaveLength(
      1000 + added,
    );
  });

  it('does not damage a file on which an operator turned on auto-vacuum', async () => {
    const { database, remove, expectIntact } = await filled({ autoVacuum: true });
    const doomed = shuffled(3).slice(0, ROWS / 2);
    await remove(doomed);
    await scrubberOf(database).carryOn();
    await expectIntact(doomed);
  });

  it.for([
    ['a leaf', [0x0d, 0, 0, 0, 1, 0x0f, 0, 0, 0x0f, 0], 1000, true],
    ['a leaf with a cell outside its content', [0x0d, 0, 0, 0, 1, 0x0f, 0, 0, 0x0e, 0], 1000, false],
    ['an overflow page of a file of 160 GiB', [0x02, 0, 0, 0, 0, 0x0f, 0, 0], 40 * 2 ** 20, false],
  ])('knows whether %s has unused space', ([, header, pageCount, expected]) => {
    const page = Buffer.alloc(4096, 'x').fill(Buffer.from(header), 0, header.length);
    expect(zeroUnusedSpace(page, { pageCount, autoVacuum: 0 })).toBe(expected);
    expect(page.toString('latin1', 100, 101)).toBe(expected ? '\0' : 'x');
  });
});
