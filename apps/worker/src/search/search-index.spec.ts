import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '@waybill/contracts';
import { backUp, Database, restore, Scrubber, sql, Upkeep } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { ExportService, FormErasure, ImportService, SelectionService } from '@waybill/submissions';
import { DATABASES, scratchFolder, seedResponses } from '@waybill/testing';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { answersOf, engineOn } from '../engine/engine.fixture';
import { searchIn } from './search.fixture';

/** For each field, answers as they are typed. Each is searched for too, whole and in pieces. */
const TYPED = {
  note: ['Zoë MÜLLER, Hauptstraße', 'Москва 王伟 🎉', '100% "a_b" C:\\temp', 'ﬁne ¨x', 'or AND not*'],
  email: ['Grace H <Grace@Example.com>', 'ada@straße.example'],
  tel: ['+44 (0)20 7946 0958', '555.010.9999 ext. 12'],
  seats: ['1,234,567.50', '25,000', '7'],
  day: ['Apr 13th, 2031', '2031-05-04'],
  site: ['Bücher.example/Größe', 'HTTP://Example.com:80/'],
  plan: ['xl-2', 's'],
  undeclared: ['kept anyway'],
};
const CLICK_ID = 'Cj0KCQ-click';
const SEARCHED = [...Object.values(TYPED).flat(), CLICK_ID, 'Größte', 'Podcast', '020 7946 0958', '王伟'];

const answers = fc.record(
  Object.fromEntries(Object.entries(TYPED).map(([key, typed]) => [key, fc.constantFrom(...typed)])),
  { requiredKeys: [] },
);
const piece = fc
  .tuple(fc.constantFrom(...SEARCHED), fc.nat(8), fc.integer({ min: 1, max: 9 }))
  .map(([text, start, length]) => [...text].slice(start, start + length).join('') || text);
const words = fc.oneof(
  fc.constantFrom(...SEARCHED),
  piece,
  fc.tuple(piece, fc.constantFrom(...SEARCHED)).map((both) => both.join(' ')),
);
const [who, form] = [fc.nat(9), fc.nat(1)];
const event = (weight, type, members = {}) => ({
  weight,
  arbitrary: fc.record({ type: fc.constant(type), form, ...members }),
});
const events = fc.array(
  fc.oneof(
    event(14, 'submit', {
      who,
      answers,
      phase: fc.constantFrom('partial', 'complete'),
      honeypot: fc.constantFrom('', '', '', 'bot'),
      isFromAd: fc.boolean(),
    }),
    event(2, 'import', {
      who,
      phase: fc.constantFrom('partial', 'complete'),
      note: fc.constantFrom(...TYPED.note),
    }),
    event(1, 'notSpam', { who }),
    event(1, 'delete', { who }),
    event(2, 'count'),
    event(2, 'indexSome'),
    event(4, 'indexAll'),
    event(2, 'learnCommon', { who }),
    event(1, 'upgrade'),
    event(6, 'search', { words }),
  ),
  { minLength: 60, maxLength: 70 },
);

const idsOf = (items) => items.map(({ id }) => id);

describe.each(DATABASES)('the search index, %s', (name) => {
  const world = engineOn(name);
  const {
    newForm,
    submit,
    count,
    indexer,
    indexAll,
    asAfterUpgrade,
    withoutIndex,
    termsOf,
    countRead,
    inGrid,
    acrossForms,
  } = searchIn(world);
  const erase = (formId, ids) => world.get(SelectionService).remove(world.actor, formId, ids);
  const rowsIn = async (table) =>
    (await world.query(sql([`select count(*) as count from ${table}`])))[0].count;
  const seed = (formId, count) =>
    seedResponses(
      { env: { DATABASE_URL: world.settings.databaseUrl }, sql: (text) => world.query(sql([text])) },
      { formId, count, startAt: 1 },
    );

  function importCsv(formId, text) {
    const bytes = Buffer.from(text);
    const request = {
      actor: world.actor,
      workspaceId: world.workspaceId,
      formId,
      body: ReadableStream.from([bytes]),
      bytes: bytes.length,
      options: {},
      signal: new AbortController().signal,
    };
    return world.get(ImportService).import(request, false, () => undefined);
  }

  async function expectAsWithoutIndex(forms, search) {
    const all = [];
    for (const formId of forms) {
      for (const spam of [false, true]) {
        const plain = await withoutIndex(formId, () => inGrid(formId, search, { spam, limit: 50 }));
        expect(idsOf(await inGrid(formId, search, { spam })), search).toEqual(idsOf(plain));
        all.push(...plain.map(({ id, createdAt }) => `${createdAt} ${id} ${formId} ${spam}`));
      }
    }
    const hits = await acrossForms(search);
    expect(
      hits.map((hit) => `${hit.createdAt} ${hit.id} ${hit.form.id} ${hit.spam}`),
      search,
    ).toEqual(all.sort().reverse());
    return all.length;
  }

  it('finds what the plain scan finds, at every moment of any history', async () => {
    let found = 0;
    await fc.assert(
      fc.asyncProperty(events, async (history) => {
        await world.query(sql`delete from forms`);
        const forms = [await newForm(), await newForm({ language: 'de' })];
        const sessions = Array.from({ length: 10 }, () => randomUUID());
        const ids = new Map();
        for (const { type, form, who, ...event } of history) {
          const [formId, key] = [forms[form], `${form} ${who}`];
          const chosen = ids.has(key) ? [ids.get(key)] : [];
          const actions = {
            async submit({ answers, phase, honeypot, isFromAd }) {
              const visit = {
                utm: { utm_source: 'Podcast' },
                attribution: { clickIds: { gclid: CLICK_ID } },
              };
              const request = { sessionId: sessions[who], phase, honeypot, ...(isFromAd && visit) };
              await submit(formId, answers, request).then(
                (id) => ids.set(key, id),
                (error) => expect(error).toBeInstanceOf(Refusal),
              );
            },
            import: ({ phase, note }) =>
              importCsv(
                formId,
                `Response ID,Received,Phase,Note\nrow${who},2020-01-0${1 + (who % 3)} 10:00,${phase},"${note.replaceAll('"', '""')}"`,
              ),
            notSpam: () => world.get(SelectionService).notSpam(world.actor, formId, chosen),
            delete: () => erase(formId, chosen),
            count: () => count(formId),
            indexSome: () => indexer().batch(formId),
            indexAll: () => indexAll(formId),
            async learnCommon() {
              for (const term of chosen.length > 0 ? await termsOf(chosen[0]) : [])
                await world.query(
                  sql`insert into search_common_terms values (${formId}, ${parseInt(term, 32)}) on conflict do nothing`,
                );
              await world.query(
                sql`update search_states set surveyed = surveyed + 1 where form_id = ${formId}`,
              );
            },
            upgrade: () => asAfterUpgrade(formId),
            search: async ({ words }) => (found += await expectAsWithoutIndex(forms, words)),
          };
          await actions[type](event);
        }
      }),
      { numRuns: 2, endOnFailure: true },
    );
    expect(found).toBeGreaterThan(0);
  });

  it('leads straight to each kind of answer', async () => {
    const formId = await newForm();
    const typed = Object.fromEntries(Object.entries(TYPED).map(([key, [first]]) => [key, first]));
    const id = await submit(formId, typed, { attribution: { clickIds: { gclid: CLICK_ID } } });
    for (let i = 0; i < 8; i++) await submit(formId, { note: 'Nothing' });
    await indexAll(formId);
    for (const search of [...Object.values(typed), CLICK_ID, 'grosste', 'strass', '020 7946 0958']) {
      const read = await countRead(async () =>
        expect(idsOf(await inGrid(formId, search)), search).toEqual([id]),
      );
      expect(read, search).toBe(3);
    }
  });

  it('is built by two workers after an upgrade, and then spares the grid, the export and other forms', async () => {
    const [formId, otherId] = [await newForm(), await newForm()];
    await seed(formId, 3000);
    await world.query(sql`delete from tally_marks`);
    await asAfterUpgrade(formId);
    const rare = await submit(otherId, { note: 'Lovelace' });
    for (let i = 0; i < 5; i++) await submit(otherId, { note: 'Nothing' });
    await indexAll(otherId);
    const find = (search) => async () =>
      expect((await inGrid(formId, search)).map(({ answers }) => answers.email)).toEqual([search]);

    await indexer().batch(formId);
    expect(await countRead(find('lead12@example.com'))).toBeGreaterThanOrEqual(3000);
    await world.addWorker();
    await Promise.all(
      world.workers.map(async (worker) => {
        while (await indexer(worker).batch(formId));
      }),
    );
    expect(await rowsIn('search_entries')).toBe(3006);

    // The oldest were indexed last, once what all responses share was known.
    const [oldest, newest] = await Promise.all(
      [1, 3000].map((at) => world.query(sql`select id from submissions where created_at = ${at}`)),
    );
    expect((await termsOf(oldest[0].id)).length).toBeLessThan((await termsOf(newest[0].id)).length / 3);
    for (const search of ['lead12@example.com', 'lead2345@example.com'])
      expect(await countRead(find(search))).toBeLessThan(20);
    expect(await countRead(async () => expect(await acrossForms('lead12@')).toHaveLength(1))).toBeLessThan(
      20,
    );
    expect(
      await countRead(async () => expect(idsOf(await inGrid(otherId, 'lovelace'))).toEqual([rare])),
    ).toBe(3);
    expect(await inGrid(formId, 'muller', { limit: 200 })).toHaveLength(150);

    const exported = async () => {
      const { stream } = await world
        .get(ExportService)
        .csv(world.workspaceId, formId, { search: 'lead12@', spam: false, separator: 'comma', times: 'iso' });
      expect((await stream.toArray()).join('').match(/lead\d+@/g)).toEqual(['lead12@']);
    };
    expect(await countRead(exported)).toBeLessThan(500);
  });

  it('goes on among thousands of candidates once reading back has brought little', async () => {
    const formId = await newForm();
    await seed(formId, 8000);
    // These wait to be counted, and so are all proposed.
    await world.query(
      sql`delete from tally_marks where submission_id in (select id from submissions where created_at > 2100)`,
    );
    await world.query(sql`delete from search_marks`);
    for (const find of [() => inGrid(formId, 'd12@', { limit: 50 }), () => acrossForms('d12@')])
      expect(await countRead(async () => expect(await find()).toHaveLength(1))).toBeLessThan(4500);
  });

  it('merges forms that it cannot help with newest first, in bounded requests', async () => {
    const forms = [await newForm(), await newForm(), await newForm()];
    for (const [i, formId] of forms.entries()) await seed(formId, [700, 250, 3][i]);
    const expected = await world.query(
      sql`select id from submissions where form_id <> ${forms[2]} order by created_at desc, id desc`,
    );
    expect(idsOf(await acrossForms('le', { hiddenFormIds: [forms[2]], limit: 170 }))).toEqual(
      idsOf(expected),
    );
  });

  it('finds a response that is too large or too damaged to index', async () => {
    const formId = await newForm();
    const large = await submit(formId, { ...answersOf(900_000), note: 'haystack' });
    const damaged = await submit(formId, {});
    await world.query(
      sql`update revisions set answers = '{"note":"haystack' where submission_id = ${damaged}`,
    );
    for (let i = 0; i < 3; i++) await submit(formId, { note: 'Nothing' });
    await indexAll(formId);
    expect(await termsOf(large)).toHaveLength(1);
    expect(idsOf(await inGrid(formId, 'haystack'))).toEqual([damaged, large]);
  });

  it('waits with a partial response, and drops the terms of one that is replaced', async () => {
    const formId = await newForm();
    const partial = { sessionId: randomUUID(), phase: 'partial' };
    const catchUp = () => count(formId).then(() => indexer().carryOn());
    const id = await submit(formId, { note: 'first' }, partial);
    await catchUp();
    expect(await termsOf(id)).toEqual([]);
    await world.pass(30 * MINUTE);
    await catchUp();
    expect(await termsOf(id)).toHaveLength(3);
    await submit(formId, { note: 'second' }, partial);
    await catchUp();
    expect(await termsOf(id)).toEqual([]);
  });

  it('keeps nothing of responses that are erased while they are being indexed', async () => {
    const formId = await newForm();
    for (let round = 0; round < 6; round++) {
      const ids = [await submit(formId, { note: 'private' }), await submit(formId, { note: 'secret' })];
      await count(formId);
      const late = async () => {
        for (let i = 0; i < round; i++) await world.query(sql`select 1`);
      };
      await Promise.all([erase(formId, ids), late().then(() => indexer().batch(formId))]);
      expect([await rowsIn('search_entries'), await rowsIn('search_marks')]).toEqual([0, 0]);
    }
  });

  it('is left out of a backup, whose responses are marked again', async () => {
    const formId = await newForm();
    await submit(formId, { note: 'haystack' });
    await indexAll(formId);
    const folder = scratchFolder();
    onTestFinished(folder.remove);
    const [file, location] = [join(folder.path, 'backup'), { dataDir: join(folder.path, 'data') }];
    const { rows } = await backUp(world.database, file, { release: '0' });
    expect(Object.keys(rows).filter((table) => table.startsWith('search'))).toEqual([]);
    await restore(file, location);
    await restore(file, location, { replace: true });
    const restored = await Database.open(location);
    onTestFinished(() => restored.close());
    expect(await restored.query(sql`select form_id from tally_marks`)).toEqual([{ form_id: formId }]);
  });

  describe.runIf(name === 'sqlite')('in the files', () => {
    const noteOf = (n) => `Applicant ${randomUUID()} number ${n}`;
    const newScrubber = () => new Scrubber(world.database, world.get(Upkeep));

    /** FTS5 leaves out the start that a term shares with the one before, which among so few is two characters at most. */
    function shareReadable(terms) {
      const { dataDir } = world.settings;
      const bytes = Buffer.concat(readdirSync(dataDir).map((file) => readFileSync(join(dataDir, file))));
      return terms.filter((term) => bytes.includes(term.slice(2))).length / terms.length;
    }

    it('leaves no term of an erased response or a deleted form, and keeps the others', async () => {
      const [formId, otherId] = [await newForm(), await newForm()];
      const ids = [];
      for (let n = 0; n < 12; n++) {
        ids.push(await submit(formId, { note: noteOf(n) }));
        if (n % 2) await indexAll(formId);
      }
      const erased = await submit(formId, {
        note: 'Quixotically jinxed zygomorphs vow krypton sphinx whizbang',
      });
      const ofForm = await submit(otherId, { note: noteOf(0) });
      await Promise.all([formId, otherId].map(indexAll));
      const scrubber = newScrubber();

      for (const [id, remove] of [
        [erased, () => erase(formId, [erased])],
        [ofForm, () => world.get(FormErasure).erase(world.actor, otherId)],
      ]) {
        const terms = await termsOf(id);
        await remove();
        expect(shareReadable(terms)).toBeGreaterThan(0.8);
        await scrubber.carryOn();
        // Four characters may also be in an id or in another term.
        expect(shareReadable(terms)).toBeLessThan(0.15);
      }
      await world.query(sql`insert into search_terms (search_terms) values ('integrity-check')`);
      expect(idsOf(await inGrid(formId, 'applicant'))).toEqual(ids.toReversed());
    });

    it('gives the scrubber no work by indexing and merging', async () => {
      const formId = await newForm();
      const scrubber = newScrubber();
      for (let pass = 0; pass < 2; pass++) await scrubber.carryOn();
      for (let n = 0; n < 20; n++) await submit(formId, { note: noteOf(n) }).then(() => indexAll(formId));
      const batches = vi.spyOn(world.database, 'transaction');
      await scrubber.carryOn();
      expect(batches).not.toHaveBeenCalled();
      batches.mockRestore();
    });
  });
});
