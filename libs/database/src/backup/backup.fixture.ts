import { join } from 'node:path';
import { emptyLocation, open } from '../database.fixture';
import { claimKey } from '../keys/key-state';
import { migrateWithin } from '../migrate';
import { MIGRATIONS } from '../migrations';
import { sql, verbatim } from '../sql';
import { newId } from '../values';
import { Vault } from '../vault';
import { backUp } from './back-up';
import { tablesAfter } from './tables';
import { Database } from '../database';

export const ALL = MIGRATIONS.map(({ name }) => name);
export const KEY = 'a key for tests only, 32 characters or more';

export const keyedLocation = async (name) => ({ ...(await emptyLocation(name)), secretKey: KEY });

/** Closes the database afterwards, since a restore refuses one that is in use. */
export async function using(location, work) {
  const database = await Database.open(location);
  return work(database).finally(() => database.close());
}

/** Every row that a backup should hold, in a form that is the same for both databases. */
export async function contentsOf(database) {
  const contents = {};
  for (const { name, columns } of await tablesAfter(ALL)) {
    const rows = await database.query(sql`select * from ${verbatim(name)}`);
    const alike = (key, value) => (columns[key] === 'boolean' && value !== null ? Boolean(value) : value);
    contents[name] = rows.map((row) => JSON.stringify(row, alike)).sort();
  }
  return contents;
}

/** A workspace with a form, and a way to add responses to it. */
export async function filledDatabase(name, migrations = ALL) {
  const location = await keyedLocation(name);
  const database = await open(location);
  await database.transaction((tx) => migrateWithin(database, tx, migrations));
  await claimKey(database, new Vault(KEY));
  const [workspace, form] = [newId(), newId()];
  await database.query(sql`insert into workspaces (id, name, time_zone, default_retry, created_at)
    values (${workspace}, 'Acme', 'UTC', 'standard', 1)`);
  await database.query(sql`insert into forms (id, workspace_id, name, closed, allowed_origins, created_at)
    values (${form}, ${workspace}, 'Leads', false, '[]', 1)`);

  const addResponses = (responses, to = database) =>
    to.transaction(async (tx) => {
      for (const { text = 'Ada', score = 0, spam = false, at = 1 } of responses) {
        const id = newId();
        await tx.query(sql`insert into submissions (id, form_id, session_id, phase, revision_id, spam, created_at)
          values (${id}, ${form}, ${id}, 'complete', ${id}, ${spam}, ${at})`);
        await tx.query(sql`insert into revisions (id, submission_id, form_id, form_name, phase, answers, utm, score, submitted_at)
          values (${id}, ${id}, ${form}, ${text}, 'complete', ${JSON.stringify({ text })}, '{}', ${score}, ${at})`);
      }
    });
  const file = join(location.dataDir, 'backup.jsonl.gz');
  const save = (options = {}, to = file) => backUp(database, to, { release: '0.0.0', ...options });
  return { location, database, addResponses, file, save };
}
