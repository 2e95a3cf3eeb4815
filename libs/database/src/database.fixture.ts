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

export async function migratedDatabase(name) {
  const database = await open(await emptyLocation(name));
  await migrate(database);
  return database;
}
