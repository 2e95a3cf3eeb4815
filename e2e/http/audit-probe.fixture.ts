import pg from 'pg';

/** What is used up by asking, whatever comes of it, and what the server notes by itself. */
const NO_PART_OF_A_CHANGE = ['rate_limits', 'oauth_states', 'push_leases', 'instance_values'];

/** Looks into an instance's PostgreSQL database, on one connection that stays open. */
export async function probeOf(instance) {
  const client = new pg.Client(instance.env.DATABASE_URL);
  await client.connect();
  const rowsOf = async (text, ...values) => (await client.query(text, values)).rows;
  const tables = await rowsOf(
    "select tablename from pg_tables where schemaname = 'public' and tablename <> all($1)",
    NO_PART_OF_A_CHANGE,
  );
  const digests = tables.map(
    ({
      tablename,
    }) => `select '${tablename}' as name, sum(hashtext((to_jsonb(each) - 'last_used_at')::text)) as digest
      from ${tablename} as each`,
  );
  const contents = async () =>
    (await client.query({ name: 'contents', text: digests.join(' union all ') })).rows;

  return {
    close: () => client.end(),
    wholeLog: async () => JSON.stringify(await rowsOf('select * from audit_entries')),

    /** The reply, with the actions that were `written` meanwhile in any workspace. */
    async watching(send) {
      const [last] = await rowsOf('select id from audit_entries order by id desc limit 1');
      const reply = await send();
      const since = await rowsOf(
        'select action from audit_entries where $1::uuid is null or id > $1',
        last?.id,
      );
      return { ...reply, written: since.map(({ action }) => action) };
    },

    /** The reply while no entry can be stored, with the tables that were `changed` all the same. */
    async withLogBroken(send) {
      const before = new Map((await contents()).map(({ name, digest }) => [name, digest]));
      await rowsOf('alter table audit_entries add constraint broken check (false) not valid');
      const reply = await send().finally(() => rowsOf('alter table audit_entries drop constraint broken'));
      const changed = (await contents()).filter(({ name, digest }) => before.get(name) !== digest);
      return { ...reply, changed: changed.map(({ name }) => name) };
    },
  };
}
