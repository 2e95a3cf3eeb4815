import { newPostgresDatabase, scratchFolder } from '@waybill/testing';
import { onTestFinished } from 'vitest';
import { Database } from './database';
import { migrate } from './migrate';

export async function emptyLocation(name) {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  return { dataDir: folder.path, databaseUrl: name === 'postgres' ? await newPostgresDatabase() : undefined };
}

export async function open(location) {
  const database = await Database.open(location);
  onTestFinished(() => database.close());
  return database;
}

let original;

async function makeOriginal() {
  const databaseUrl = await newPostgresDatabase();
  const database = await Database.open({ dataDir: '', databaseUrl });
  await migrate(database);
  await database.close();
  return databaseUrl;
}

/** On PostgreSQL it is a copy, which costs much less than the migrations. */
export async function migratedDatabase(name) {
  if (name === 'postgres')
    return open({ dataDir: '', databaseUrl: await newPostgresDatabase(await (original ??= makeOriginal())) });
  const database = await open(await emptyLocation(name));
  await migrate(database);
  return database;
}
