// A rotation has three steps, and the data opens with exactly one key after each:
// 1. It notes the new key's check, and keeps a new key that is bound for the key file beside that file.
// 2. One transaction re-encrypts everything and changes the database's key.
// 3. It puts the key file in place, wipes the old values, and removes the note.
import { StartupError } from '@waybill/settings';
import type { Progress } from '../backup/format';
import { Database } from '../database';
import { NOW } from '../dialect';
import { lockDataFolder } from '../drivers/data-folder-lock';
import type { DatabaseLocation } from '../location';
import { migrateWithin } from '../migrate';
import { MIGRATIONS } from '../migrations';
import { requireSoleUse } from '../presence';
import type { Queries } from '../queries';
import { sql } from '../sql';
import { Vault } from '../vault';
import { givenKey, nextKeyFile, randomKey, readKey, writeKey, type KeySettings } from './key-files';
import {
  addRetiredKey,
  markRotation,
  readKeyState,
  replaceKey,
  storedKeyCheck,
  unmarkRotation,
  type KeyState,
} from './key-state';
import { reseal, type Resealed } from './reseal';
import { installNextKey, isKeyBehind, requireKey } from './unlock';
import { wipeOldValues } from './wipe';

interface Options {
  /** Left out, one is made for the key file. */
  newKey?: string;
  /** Runs in the transaction that changes the key. */
  record(tx: Queries): Promise<void>;
  progress?: Progress;
}

export interface Rotation extends Resealed {
  /** An earlier run had changed the key, and this one only finished after it. */
  wasRotated: boolean;
  /** When the old key was replaced. */
  retiredAt: number;
  isWiped: boolean;
}

/** The data's key and the one to go to. They are the same, or `from` is retired, when only step 3 is left. */
function keysOf(state: KeyState, settings: KeySettings, newKey?: string): { from: string; to: string } {
  const { keyCheck, rotatingTo, retired } = state;
  if (!keyCheck)
    throw new StartupError('No server has run on this database yet, so it has no key to rotate.');
  const given = givenKey(settings);
  // A new key that was left in the settings after an earlier rotation must not pass for another.
  const isLeftOver = !rotatingTo && newKey === given;
  if (retired.length > 0 && isKeyBehind(keyCheck, newKey) && !isLeftOver)
    return { from: given ?? newKey, to: newKey };

  const from = requireKey(state, settings);
  if (newKey === from)
    throw new StartupError(
      'WAYBILL_NEW_SECRET_KEY is the key that is in use, so nothing was changed. Give another.',
    );
  if (retired.some((each) => isKeyBehind(each.keyCheck, newKey)))
    throw new StartupError(
      'WAYBILL_NEW_SECRET_KEY is a key that an earlier rotation replaced. Give another.',
    );
  if (newKey) return { from, to: newKey };
  if (rotatingTo === keyCheck) return { from, to: from };
  if (settings.secretKey) {
    throw new StartupError(
      'Set WAYBILL_NEW_SECRET_KEY to the new key, and leave WAYBILL_SECRET_KEY as it is. Save the new key first, as Waybill keeps no copy: "openssl rand -hex 32 > new.key" makes one.',
    );
  }
  const waiting = readKey(nextKeyFile(settings.dataDir));
  return { from, to: isKeyBehind(rotatingTo, waiting) ? waiting : randomKey() };
}

async function prepare(database: Database, tx: Queries, settings: KeySettings, newKey?: string) {
  await requireSoleUse(tx, database);
  await migrateWithin(
    database,
    tx,
    MIGRATIONS.map(({ name }) => name),
  );
  const state = await readKeyState(tx);
  installNextKey(state, settings);
  const keys = keysOf(state, settings, newKey);
  if (!settings.secretKey) writeKey(nextKeyFile(settings.dataDir), keys.to);
  const [from, to] = [new Vault(keys.from), new Vault(keys.to)];
  await markRotation(tx, to);
  return { from, to, keyCheck: state.keyCheck };
}

async function rotate(database: Database, settings: KeySettings, options: Options): Promise<Rotation> {
  const { from, to, keyCheck } = await database.transaction((tx) =>
    prepare(database, tx, settings, options.newKey),
  );

  const wasRotated = keyCheck === to.keyCheck;
  const resealed = await database.transaction(async (tx) => {
    await requireSoleUse(tx, database);
    if ((await storedKeyCheck(tx)) !== keyCheck)
      throw new StartupError('Another rotation has just changed the key.');
    // After an earlier run, this still finds what a server that was cut off from the database has since stored.
    const result = await reseal(
      tx,
      { from: from.keyCheck === to.keyCheck ? null : from, to },
      options.progress,
    );
    if (wasRotated) return result;
    const [clock] = await tx.query<{ now: number }>(sql`select ${NOW} as now`);
    await addRetiredKey(tx, from.retiredFor(to, clock?.now ?? Date.now()));
    await replaceKey(tx, to);
    await options.record(tx);
    return result;
  });

  const state = await readKeyState(database);
  installNextKey(state, settings);
  const isWiped = await wipeOldValues(database);
  await unmarkRotation(database);
  return { ...resealed, wasRotated, isWiped, retiredAt: state.retired.at(-1)?.retiredAt ?? 0 };
}

/** Re-encrypts every stored secret under a new key. It refuses while a server runs, which would go on with the old one. */
export async function rotateKey(
  settings: DatabaseLocation & KeySettings,
  options: Options,
): Promise<Rotation> {
  const database = await Database.openExisting(settings);
  let unlock: (() => void) | undefined;
  try {
    if (!settings.databaseUrl) unlock = lockDataFolder(settings.dataDir);
    return await rotate(database, settings, options);
  } catch (error) {
    if (error instanceof StartupError) throw error;
    const cause = (error as Error).message.replaceAll(/\s+/g, ' ').replace(/\.$/, '');
    throw new StartupError(`The rotation did not finish: ${cause}. Keep both keys, and run it again.`);
  } finally {
    await database.close();
    unlock?.();
  }
}
