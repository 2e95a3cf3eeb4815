// Named facts about the whole installation, such as who its first owner was. Each library keeps to its own names.
import { InstanceValueEntity } from './entities';
import type { Queries, SqlQueries } from './queries';
import { sql } from './sql';

export async function readInstanceValue({ em }: Queries, name: string): Promise<string | null> {
  return (await em.findOne(InstanceValueEntity, { name }))?.value ?? null;
}

export async function writeInstanceValue(queries: SqlQueries, name: string, value: string): Promise<void> {
  await queries.query(sql`insert into instance_values (name, value) values (${name}, ${value})
    on conflict (name) do update set value = excluded.value`);
}

/** Writes a value that has none yet. Of those who race to do so, exactly one is told true. */
export async function claimInstanceValue(queries: SqlQueries, name: string, value: string): Promise<boolean> {
  const written = await queries.query(
    sql`insert into instance_values (name, value) values (${name}, ${value}) on conflict do nothing returning name`,
  );
  return written.length > 0;
}
