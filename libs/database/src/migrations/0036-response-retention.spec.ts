import { expect, it } from 'vitest';
import { Database } from '../database';
import { migrateWithin } from '../migrate';
import { sql } from '../sql';
import { MIGRATIONS } from './index';

const names = MIGRATIONS.map(({ name }) => name);

it('notes the destinations that are older than the oldest delivery which no purge took', async () => {
  const database = await Database.inMemory();
  await database.query(sql`pragma foreign_keys = off`);
  const untraced = await database.transaction(async (tx) => {
    await migrateWithin(
      database,
      tx,
      names.filter((name) => name < '0036'),
    );
    await tx.query(sql`
      insert into destinations (id, form_id, kind, key_index, enabled, paused, retry, concurrency, triggers, sealed_config, hanging, created_at)
      select key, 'form', 'webhook', value, 1, 0, 'standard', 1, '[]', '', 0, value from json_each('{"old": 100, "new": 600}')`);
    await tx.query(sql`
      insert into deliveries (id, destination_id, event, resend, state, budget_started_at, queued_at, changed_at)
      select key, 'old', 'complete', 0, key, 0, 0, value from json_each('{"delivered": 700, "failed": 500}')`);
    await migrateWithin(database, tx, names);
    return tx.query(sql`select * from untraced_purges`);
  });
  await database.close();
  expect(untraced).toEqual([{ destination_id: 'old', purged_before: 500 }]);
});
