import { StartupError } from '@waybill/settings';
import type { Database } from '../database';
import { toTimestamp } from '../values';
import { Vault } from '../vault';
import {
  givenKey,
  givenOrNewKey,
  keyFile,
  moveKey,
  nextKeyFile,
  oldKeyFile,
  placeOfKey,
  readKey,
  writeKey,
  type KeySettings,
} from './key-files';
import { claimKey, readKeyState, storedKeyCheck, type KeyState } from './key-state';

export function isKeyBehind(check: string | null, key: string | undefined): key is string {
  return key !== undefined && new Vault(key).keyCheck === check;
}

/** The vault of the key in the settings, if that is the key behind `check`. It knows no retired key. */
export function vaultBehind(check: string | null, settings: KeySettings): Vault | undefined {
  const key = givenKey(settings);
  return isKeyBehind(check, key) ? new Vault(key) : undefined;
}

export function whyKeyDoesNotFit(settings: KeySettings, holder: 'database' | 'backup'): string {
  return givenKey(settings)
    ? `${placeOfKey(settings)} is not the key that this ${holder}'s secrets were encrypted with.`
    : `This ${holder} needs its key: set WAYBILL_SECRET_KEY, or put back ${keyFile(settings.dataDir)}.`;
}

/** Once the data opens with the key that waits beside `secret.key`, puts it there, and keeps the one that it replaces. */
export function installNextKey({ keyCheck, retired }: KeyState, { secretKey, dataDir }: KeySettings): void {
  if (secretKey || !isKeyBehind(keyCheck, readKey(nextKeyFile(dataDir)))) return;
  const old = readKey(keyFile(dataDir));
  if (old && !isKeyBehind(keyCheck, old))
    writeKey(oldKeyFile(dataDir, retired.at(-1)?.retiredAt ?? Date.now()), old);
  moveKey(nextKeyFile(dataDir), keyFile(dataDir));
}

/** The key in the settings, or a refusal that says which key the data opens with. */
export function requireKey({ keyCheck, rotatingTo, retired }: KeyState, settings: KeySettings): string {
  const key = givenKey(settings);
  const fits = (check: string | null): boolean => isKeyBehind(check, key);
  if (key && fits(keyCheck)) return key;
  const place = placeOfKey(settings);
  const old = retired.find((each) => fits(each.keyCheck));
  if (old) {
    throw new StartupError(
      `${place} holds an old key, which "waybill rotate-key" replaced at ${toTimestamp(old.retiredAt)}. The data opens only with the new key: put that in ${place}.`,
    );
  }
  if (fits(rotatingTo)) {
    throw new StartupError(
      `${place} holds the new key of a rotation that was cut off before it changed anything. The data still opens only with the old key: put that back, and run "waybill rotate-key" again.`,
    );
  }
  throw new StartupError(whyKeyDoesNotFit(settings, 'database'));
}

function noticeOf({ keyCheck, rotatingTo }: KeyState, settings: KeySettings): string | undefined {
  if (!rotatingTo) return undefined;
  const [when, which] =
    rotatingTo === keyCheck ? ['after it had re-encrypted', 'new'] : ['before it changed', 'old'];
  return `A key rotation was cut off ${when} the secrets. The data opens with the ${which} key, which is in ${placeOfKey(settings)}. To finish, stop Waybill and run "waybill rotate-key" again.`;
}

/** Refuses any key but the database's own, which is the first that it is used with. `notice` is for the operator. */
export async function unlockVault(
  database: Database,
  settings: KeySettings,
): Promise<{ vault: Vault; notice?: string }> {
  if (!(await storedKeyCheck(database))) await claimKey(database, new Vault(givenOrNewKey(settings)));
  const state = await readKeyState(database);
  installNextKey(state, settings);
  return { vault: new Vault(requireKey(state, settings), state.retired), notice: noticeOf(state, settings) };
}
