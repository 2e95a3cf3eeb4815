import { randomUUID } from 'node:crypto';
import { sql } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { GridService, IntakeService, SearchIndexer, Tallier, WorkspaceSearch } from '@waybill/submissions';
import { vi } from 'vitest';

const CLIENT = { address: '127.0.0.1', network: '127.0.0.1', userAgent: '', site: null };

export const FIELDS = [
  { key: 'note', type: 'textarea', label: 'Note' },
  { key: 'email', type: 'email', label: 'Email' },
  { key: 'tel', type: 'phone', label: 'Phone' },
  { key: 'seats', type: 'number', label: 'Seats' },
  { key: 'day', type: 'date', label: 'Day' },
  { key: 'site', type: 'url', label: 'Site' },
  {
    key: 'plan',
    type: 'dropdown',
    label: 'Plan',
    options: [
      { value: 'xl-2', label: 'Größte' },
      { value: 's', label: 'Starter' },
    ],
  },
];

async function allPages(page) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const next = await page(cursor);
    items.push(...next.items);
    cursor = next.nextCursor;
  }
  return items;
}

/** Short ways to fill, index and search the forms of an engine's world. */
export function searchIn(world) {
  const { workspaceId } = world;
  const indexer = (worker = world.workers[0]) => worker.get(SearchIndexer);
  const count = async (formId) => {
    while (await world.get(Tallier).catchUp(formId));
  };
  return {
    indexer,
    count,
    newForm: (overrides) => world.newForm({ steps: [{ partialSubmit: true, fields: FIELDS }], ...overrides }),

    async submit(formId, answers, more = {}) {
      const request = { sessionId: randomUUID(), phase: 'complete', answers, ...more };
      return (await world.get(IntakeService).submit(formId, request, CLIENT)).submissionId;
    },

    /** Also the partial responses, which wait for a while. */
    async indexAll(formId) {
      await count(formId);
      await world.query(sql`update revisions set submitted_at = submitted_at - ${30 * MINUTE}
        where form_id = ${formId} and phase = 'partial'`);
      await world.query(sql`update search_marks set due_at = 0`);
      while (await indexer().batch(formId));
    },

    /** As migration 0037 leaves a form. */
    async asAfterUpgrade(formId) {
      for (const table of ['search_entries', 'search_marks', 'search_common_terms', 'search_states'])
        await world.query(sql([`delete from ${table} where form_id = `, ''], formId));
      await world.query(sql`insert into search_states (form_id, backfill_at, backfill_id)
        values (${formId}, ${Number.MAX_SAFE_INTEGER}, ${formId})`);
    },

    /** The terms that the index has of a response, as it spells them. */
    async termsOf(id) {
      if (world.database.dialect === 'sqlite')
        await world.query(
          sql`create virtual table if not exists temp.vocabulary using fts5vocab (main, search_terms, instance)`,
        );
      const rows = await world.query(
        world.database.dialect === 'sqlite'
          ? sql`select term from vocabulary where doc = (select id from search_entries where submission_id = ${id})`
          : sql`select unnest(tsvector_to_array(terms)) as term from search_entries where submission_id = ${id}`,
      );
      return rows.map(({ term }) => term);
    },

    /** A form whose backfill has not ended is read through, as all were before there was an index. */
    async withoutIndex(formId, work) {
      const [state] = await world.query(sql`select backfill_at from search_states where form_id = ${formId}`);
      await world.query(sql`insert into search_states (form_id, backfill_at) values (${formId}, 0)
        on conflict (form_id) do update set backfill_at = 0`);
      const result = await work();
      await world.query(
        sql`update search_states set backfill_at = ${state?.backfill_at ?? null} where form_id = ${formId}`,
      );
      return result;
    },

    /** How many responses the work took from the database, or had the database look at. */
    async countRead(work) {
      const query = vi.spyOn(world.database, 'query');
      await work();
      const replies = await Promise.all(query.mock.results.map(({ value }) => value));
      query.mockRestore();
      return replies.reduce((sum, [row]) => sum + (row?.scanned ?? 0), 0);
    },

    inGrid: (formId, search, { spam = false, limit = 1 } = {}) =>
      allPages((cursor) => world.get(GridService).page(workspaceId, formId, { search, spam, limit, cursor })),

    acrossForms: (search, { hiddenFormIds = [], limit = 3 } = {}) =>
      allPages((cursor) =>
        world.get(WorkspaceSearch).page({ workspaceId, hiddenFormIds }, { search, limit, cursor }),
      ),
  };
}
