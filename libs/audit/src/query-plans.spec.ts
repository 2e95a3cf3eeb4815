import { actionsNamed, AUDIT_ACTIONS } from '@waybill/contracts';
import { Database, migrate, newId, sql } from '@waybill/database';
import { DATABASES, newPostgresDatabase } from '@waybill/testing';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { newestIds } from './find-entries';

const [ROWS, LIMIT] = [10_000, 10];
const [workspaceId, actorId, formId] = [newId(), newId(), newId()];
const actions = Object.keys(AUDIT_ACTIONS);

/** The most rows that any one scan of a PostgreSQL plan went through. */
const mostScanned = (node) =>
  node.Plans
    ? Math.max(...node.Plans.map(mostScanned))
    : node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0);

describe.each(DATABASES)('a page of the audit log, %s', (name) => {
  let database;
  beforeAll(async () => {
    database =
      name === 'postgres'
        ? await Database.open({ databaseUrl: await newPostgresDatabase(), dataDir: '' })
        : await Database.inMemory();
    await migrate(database);
    if (name !== 'postgres') return;
    await database.query(sql`insert into workspaces (id, name, time_zone, default_retry, created_at)
      values (${workspaceId}, 'Acme', 'UTC', 'standard', 0)`);
    await database.query(sql`
      insert into audit_entries (id, workspace_id, created_at, action, actor_id, actor_name, form_id, details)
      select gen_random_uuid(), ${workspaceId}, n, case when n % 2 = 0 then 'form.changed' else 'repair.retried' end,
        case when n % 1000 = 0 then ${actorId}::uuid end, 'Ada', case when n % 3 = 0 then ${formId}::uuid end, '{}'
      from generate_series(1, ${ROWS}::int) as n`);
    await database.query(sql`analyze audit_entries`);
  });
  afterAll(() => database?.close());

  it.for([
    ['nothing', {}],
    ['an absent action', { actions: ['key.rotated'] }],
    ['a kind', { actions: actionsNamed('form') }],
    ['a member', { actions, actorId }],
    ['a form', { actions, formId }],
    ['a member and a form', { actions, actorId, formId }],
  ])('filtered by %s reads stretches of an index, not the table', async ([, filter]) => {
    const statement = newestIds(
      { workspaceId, since: 5, before: { at: ROWS, id: formId }, ...filter },
      LIMIT,
    );
    if (name === 'postgres') {
      const [row] = await database.query(sql`explain (analyze, format json) ${statement}`);
      expect(mostScanned(row['QUERY PLAN'][0].Plan)).toBeLessThanOrEqual(10 * LIMIT);
    } else {
      const plan = (await database.query(sql`explain query plan ${statement}`)).map(({ detail }) => detail);
      const reads = plan.filter((line) => line.includes('audit_entries'));
      expect(reads).toHaveLength(filter.actions?.length ?? 1);
      for (const read of reads) expect(read).toMatch(/^SEARCH .* COVERING INDEX .*created_at>\?/);
    }
  });
});
