import { storedKeyCheck, type Database, type Vault } from '@waybill/database';
import { SECOND } from '@waybill/domain';

const EVERY_MS = 2 * SECOND;

/**
 * A rotation or a restore knows a server on PostgreSQL by its connections, and so misses one that is cut off just
 * then. That one must not go on with the old key once it is back. Gives the function that ends the watch.
 */
export function watchKey(database: Database, vault: Vault, onChange: () => void): () => void {
  if (database.dialect !== 'postgres') return () => undefined;
  let isAsking = false;
  const ask = async () => {
    if (isAsking) return;
    isAsking = true;
    const check = await storedKeyCheck(database).catch(() => null);
    isAsking = false;
    if (check && check !== vault.keyCheck) onChange();
  };
  const timer = setInterval(() => void ask(), EVERY_MS).unref();
  return () => clearInterval(timer);
}
