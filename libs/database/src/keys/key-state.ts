// What a database knows of its keys. It holds none that can decrypt.
import { claimInstanceValue, readInstanceValue, writeInstanceValue } from '../instance-values';
import type { Queries, SqlQueries } from '../queries';
import { sql } from '../sql';
import type { RetiredKey, Vault } from '../vault';

const KEY_CHECK = 'key_check';
const ROTATING_TO = 'key_rotating_to';

export interface KeyState {
  /** Of the key that the data opens with. Null until a server has first started. */
  keyCheck: string | null;
  /** The check of the new key, from the start of a rotation until it has cleared up. */
  rotatingTo: string | null;
  /** Oldest first. */
  retired: RetiredKey[];
}

export async function storedKeyCheck(queries: SqlQueries): Promise<string | null> {
  const [row] = await queries.query<{ value: string }>(
    sql`select value from instance_values where name = ${KEY_CHECK}`,
  );
  return row?.value ?? null;
}

export async function readKeyState(queries: Queries): Promise<KeyState> {
  return {
    keyCheck: await storedKeyCheck(queries),
    rotatingTo: await readInstanceValue(queries, ROTATING_TO),
    retired: await queries.query(sql`
      select key_check as "keyCheck", retired_at as "retiredAt", sealed_signing_key as "sealedSigningKey"
      from retired_keys order by number`),
  };
}

/** Makes it the database's key, unless that has one. */
export async function claimKey(queries: Queries, { keyCheck }: Vault): Promise<void> {
  await claimInstanceValue(queries, KEY_CHECK, keyCheck);
}

export function replaceKey(tx: Queries, { keyCheck }: Vault): Promise<void> {
  return writeInstanceValue(tx, KEY_CHECK, keyCheck);
}

export async function addRetiredKey(tx: Queries, key: RetiredKey): Promise<void> {
  await tx.query(sql`insert into retired_keys (number, key_check, retired_at, sealed_signing_key)
    values ((select coalesce(max(number), 0) + 1 from retired_keys), ${key.keyCheck}, ${key.retiredAt}, ${key.sealedSigningKey})`);
}

export function markRotation(tx: Queries, { keyCheck }: Vault): Promise<void> {
  return writeInstanceValue(tx, ROTATING_TO, keyCheck);
}

export async function unmarkRotation(queries: Queries): Promise<void> {
  await queries.query(sql`delete from instance_values where name = ${ROTATING_TO}`);
}
