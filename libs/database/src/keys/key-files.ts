import { randomBytes } from 'node:crypto';
import {
  chownSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { StartupError, type Settings } from '@waybill/settings';

export type KeySettings = Pick<Settings, 'secretKey' | 'dataDir'>;

export const keyFile = (dataDir: string): string => join(dataDir, 'secret.key');

/** Holds a rotation's new key from before the database changes until it takes the place of `secret.key`. */
export const nextKeyFile = (dataDir: string): string => `${keyFile(dataDir)}.next`;

/** Holds the key that was replaced at that time, which earlier backups need. */
export function oldKeyFile(dataDir: string, retiredAt: number): string {
  return `${keyFile(dataDir)}.until-${new Date(retiredAt).toISOString().replaceAll(':', '')}`;
}

export const randomKey = (): string => randomBytes(32).toString('base64url');

export function readKey(file: string): string | undefined {
  if (!existsSync(file)) return undefined;
  try {
    return readFileSync(file, 'utf8').trim() || undefined;
  } catch (error) {
    throw new StartupError(`This user cannot read ${file} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

export function givenKey({ secretKey, dataDir }: KeySettings): string | undefined {
  return secretKey ?? readKey(keyFile(dataDir));
}

/** What to call the place that the key comes from. */
export function placeOfKey({ secretKey, dataDir }: KeySettings): string {
  return secretKey ? 'WAYBILL_SECRET_KEY' : keyFile(dataDir);
}

export function moveKey(from: string, to: string): void {
  renameSync(from, to);
  // Windows cannot open a folder.
  if (process.platform === 'win32') return;
  // Otherwise a power cut could keep the database's commit and lose the name of its key.
  const folder = openSync(dirname(to), 'r');
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

/** Renamed into place, so that a crash cannot leave half a key. */
export function writeKey(file: string, key: string): string {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(`${file}.new`, `${key}\n`, { mode: 0o600, flush: true });
  // Under sudo, the server's own user could not read it.
  const present = statSync(keyFile(dirname(file)), { throwIfNoEntry: false });
  if (present && process.getuid?.() === 0) chownSync(`${file}.new`, present.uid, present.gid);
  moveKey(`${file}.new`, file);
  return key;
}

export function givenOrNewKey(settings: KeySettings): string {
  return givenKey(settings) ?? writeKey(keyFile(settings.dataDir), randomKey());
}
