import { appliedMigrations } from './migrate';
import { MIGRATIONS } from './migrations';
import type { Queries } from './queries';

/** For a command that does not migrate, but needs this release's tables. */
export async function isMigrated(queries: Queries): Promise<boolean> {
  return (await appliedMigrations(queries)).length === MIGRATIONS.length;
}
