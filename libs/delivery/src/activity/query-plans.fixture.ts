import { Database, migrate, newId, sql } from '@waybill/database';
import { newPostgresDatabase } from '@waybill/testing';

export const RESPONSES = 12_000;

/** What became of response `n` at each destination; those that need attention are the oldest of all. */
const FATES = {
  busy: sql`case when n < 20 then 'failed' when n < 40 then 'retrying' when n < 60 then 'skipped' else 'delivered' end`,
  quiet: sql`case when n < 3 then 'delivered' end`,
  broken: sql`case n % 4 when 0 then 'retrying' when 1 then 'failed' when 2 then 'queued' else 'skipped' end`,
};

async function addForm(database, workspaceId, destinationNames) {
  const formId = newId();
  await database.query(sql`insert into forms (id, workspace_id, name, closed, allowed_origins, created_at)
    values (${formId}, ${workspaceId}, 'Demo request', ${false}, '[]', 0)`);
  const numbers = sql`with recursive numbers (n) as (select 0 union all select n + 1 from numbers where n + 1 < ${RESPONSES})`;
  const idsLike = (id) => {
    const text = sql`cast(${id.slice(0, 30)} as text) || (100000 + n)`;
    return database.dialect === 'postgres' ? sql`cast(${text} as uuid)` : text;
  };
  const submission = idsLike(newId());
  await database.query(sql`${numbers} insert into submissions (id, form_id, session_id, phase, revision_id, spam, created_at)
    select ${submission}, ${formId}, ${submission}, 'complete', ${submission}, ${false}, 1000 + n from numbers`);

  const ids = { formId };
  for (const [index, name] of destinationNames.entries()) {
    ids[name] = newId();
    await database.query(sql`insert into destinations
      (id, form_id, kind, key_index, enabled, paused, retry, concurrency, triggers, sealed_config, hanging, created_at)
      values (${ids[name]}, ${formId}, 'webhook', ${index}, ${true}, ${false}, 'persistent', 16, '[]', '', ${false}, 0)`);
    const state = FATES[name];
    await database.query(sql`${numbers} insert into deliveries
      (id, destination_id, submission_id, event, resend, state, due_at, times_brought_forward, budget_started_at, queued_at, changed_at)
      select ${idsLike(newId())}, ${ids[name]}, ${submission}, 'complete', 0, ${state},
        case ${state} when 'retrying' then n + 9000000000000 when 'queued' then 1000 + n end, 12, 1000 + n, 1000 + n, 1000 + n
      from numbers where ${state} is not null`);
  }
  return ids;
}

/** One form with a long history of successes and a quiet destination, and another that is all backlog. */
export async function skewedDatabase(name, dataDir) {
  const databaseUrl = name === 'postgres' ? await newPostgresDatabase() : undefined;
  const database = await Database.open({ databaseUrl, dataDir });
  await migrate(database);
  const workspaceId = newId();
  await database.query(sql`insert into workspaces (id, name, time_zone, default_retry, created_at)
    values (${workspaceId}, 'Acme', 'UTC', 'standard', 0)`);
  const healthy = await addForm(database, workspaceId, ['busy', 'quiet']);
  const backlogged = await addForm(database, workspaceId, ['broken']);
  // PostgreSQL gathers statistics by itself. SQLite does not, and we never ask it to.
  if (databaseUrl) await database.query(sql`vacuum analyze`);
  return { database, healthy, backlogged };
}

function rowsReadByPlan(node) {
  const own = ['deliveries', 'submissions'].includes(node['Relation Name'])
    ? (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops']
    : 0;
  return (node.Plans ?? []).reduce((total, child) => total + rowsReadByPlan(child), own);
}

async function onPostgres(tx, statement) {
  await tx.query(sql`savepoint explaining`);
  const [row] = await tx.query(sql`explain (analyze, format json) ${statement}`);
  await tx.query(sql`rollback to savepoint explaining`);
  return { read: rowsReadByPlan(row['QUERY PLAN'][0].Plan), rows: await tx.query(statement) };
}

/** SQLite counts the instructions that it runs. Counting a row of an index takes about 3, and fetching one 20 or more. */
const INSTRUCTIONS_A_ROW = 20;

async function onSqlite(tx, statement) {
  const { text } = statement.compile({ dialect: 'sqlite' });
  const instructions = async () =>
    (
      await tx.query(
        sql`select coalesce(sum(nstep), 0) as total from sqlite_stmt where sql = ${text.trim()} or sql = ${text}`,
      )
    )[0].total;
  const before = await instructions();
  const rows = await tx.query(statement);
  const ran = (await instructions()) - before;
  if (ran === 0) throw new Error(`SQLite has no count for: ${text}`);
  return { read: ran / INSTRUCTIONS_A_ROW, rows };
}

/** Runs `work` in a transaction, and says about how many rows of the large tables its statements went through. */
export async function rowsReadBy(database, work) {
  let rowsRead = 0;
  const measure = database.dialect === 'postgres' ? onPostgres : onSqlite;
  const result = await database.transaction((tx) =>
    work({
      async query(statement) {
        const { read, rows } = await measure(tx, statement);
        rowsRead += read;
        return rows;
      },
    }),
  );
  return { result, rowsRead };
}
