import { Database, lockDataFolder, migrate } from '@waybill/database';
import type { Settings } from '@waybill/settings';

interface Opened {
  database: Database;
  applied: string[];
  /** Closes the database, and lets go of the data folder. */
  close: () => Promise<void>;
}

/** Opens the database for a process that may change its schema, and brings it up to date. */
export async function openMigrated(settings: Settings): Promise<Opened> {
  const unlock = settings.databaseUrl ? undefined : lockDataFolder(settings.dataDir);
  const database = await Database.open(settings);
  return { database, applied: await migrate(database), close: () => database.close().finally(unlock) };
}
