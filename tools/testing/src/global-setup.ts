import { startPostgres } from './postgres-server';
import { findPrograms, suitesLeftOut } from './programs.js';

/** One cluster serves the whole run; each test makes its own database in it. */
export default async function setup(): Promise<(() => Promise<void>) | undefined> {
  const programs = findPrograms();
  const leftOut = suitesLeftOut(programs);
  if (leftOut) console.warn(`This machine cannot run:\n${leftOut}`);
  if (!programs.postgres) return undefined;
  // Autovacuum would go on visiting each of the hundred databases that finished tests leave behind.
  const postgres = await startPostgres({ settings: ['autovacuum=off'] });
  process.env.WAYBILL_TEST_POSTGRES = postgres.url;
  return postgres.stop;
}
