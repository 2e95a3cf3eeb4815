import { existsSync } from 'node:fs';
import { keyFile, oldKeyFile, rotateKey, type Rotation } from '@waybill/database';
import { readEnvironment, StartupError, type Settings } from '@waybill/settings';
import { some, withProgress } from './progress';
import { recordEverywhere } from './record-everywhere';
import { secretName } from './secret-names';

const SHORTEST_KEY = 32;

/** From the environment, as a command line is shown to every user of the machine and kept in the shell's history. */
function readNewKey(): string | undefined {
  const key = readEnvironment().WAYBILL_NEW_SECRET_KEY?.trim();
  if (!key) return undefined;
  if (key.length < SHORTEST_KEY)
    throw new StartupError(`WAYBILL_NEW_SECRET_KEY must be ${SHORTEST_KEY} characters or more.`);
  // Some readers of settings keep these and others drop them, so the server could be given another key.
  if (/^["']|["']$|[\r\n]/.test(key))
    throw new StartupError('WAYBILL_NEW_SECRET_KEY must be one line, with no quotation marks around it.');
  return key;
}

function nextSteps({ retiredAt }: Rotation, { secretKey, dataDir }: Settings, isGiven: boolean): string[] {
  if (!secretKey) {
    const old = oldKeyFile(dataDir, retiredAt);
    return [
      `The new key is in ${keyFile(dataDir)}. Keep a copy of it, start Waybill, and take a new backup.`,
      ...(existsSync(old)
        ? [`Earlier backups need the old key, which is in ${old}. Move it to where you keep keys.`]
        : []),
    ];
  }
  return [
    isGiven
      ? 'Now give WAYBILL_SECRET_KEY the new key for every process, and remove WAYBILL_NEW_SECRET_KEY. Then start Waybill, and take a new backup.'
      : 'WAYBILL_SECRET_KEY holds the new key. Start Waybill, and take a new backup.',
    'Earlier backups need the old key, so keep it for as long as you keep them.',
  ];
}

export async function runRotateKey(settings: Settings): Promise<void> {
  const newKey = readNewKey();
  const rotation = await withProgress((progress) =>
    rotateKey(settings, { newKey, progress, record: (tx) => recordEverywhere(tx, 'key.rotated') }),
  );
  const { count, damaged, wasRotated, isWiped } = rotation;
  if (wasRotated) console.log('The key had been changed already, and the rotation is now finished.');
  if (count > 0 || !wasRotated) console.log(`Re-encrypted ${some(count, 'secret')} under the new key.`);
  for (const { table, column, id } of damaged)
    console.error(`Warning: ${secretName(`${table}.${column}`)} (${id}) is damaged, and was left as it is.`);
  if (!isWiped)
    console.error(
      'Warning: another program is reading the database, so the old values are wiped only once Waybill runs.',
    );
  for (const line of nextSteps(rotation, settings, newKey !== undefined)) console.log(line);
}
