import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import {
  backUp,
  Database,
  keyFile,
  placeOfKey,
  restore,
  type Progress,
  type Queries,
  type Summary,
  type Vault,
} from '@waybill/database';
import { OUTLINERS } from '@waybill/delivery';
import { FilesToBackUp, FilesToRestore } from '@waybill/files';
import { StartupError, type Settings } from '@waybill/settings';
import { version } from '../../../package.json';
import { openStore, placeOfFiles } from './open-store';
import { some, warnOf, withProgress } from './progress';
import { restoreWithoutKey } from './without-key';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Flags {
  replace?: boolean;
  withoutFiles?: boolean;
  withoutKey?: boolean;
}

function contents({ rows }: Summary, files: number): string {
  const parts = [
    some(rows.forms, 'form'),
    some(rows.submissions, 'submission'),
    some(rows.deliveries, 'delivery', 'deliveries'),
    ...(files > 0 ? [some(files, 'file')] : []),
  ];
  return `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}

export async function runBackup(file: string, flags: Flags, settings: Settings): Promise<void> {
  // An orderly exit removes the half-written file.
  for (const signal of SIGNALS) process.once(signal, () => process.exit(128 + constants.signals[signal]));

  const database = await Database.openExisting(settings);
  const files = new FilesToBackUp(database, openStore(settings, { alone: true }));
  const options = {
    release: version,
    replace: flags.replace,
    files: flags.withoutFiles ? undefined : files,
    outlines: { settings, of: OUTLINERS },
  };
  const summary = await withProgress((progress) => backUp(database, file, { ...options, progress })).finally(
    () => database.close(),
  );
  const generated = keyFile(settings.dataDir);
  const key = !settings.secretKey && existsSync(generated) ? generated : 'WAYBILL_SECRET_KEY';
  const { erased, missing, altered } = files;
  console.log(`Backed up ${contents(summary, (summary.files ?? 0) - erased - missing.count)} to ${file}.`);
  if (erased > 0) console.log(`Left out ${some(erased, 'file')}, deleted while the backup ran.`);
  warnOf(missing, `not found in ${placeOfFiles(settings)}, and not in the backup`);
  warnOf(altered, 'changed since the upload, and backed up as found');
  if (summary.keyCheck && !summary.hasOutlines)
    console.error(
      "Warning: this command does not have the server's key, so a restore without the key would lose destinations' settings too.",
    );
  console.log(`The key is not in the file, and a restore needs it: keep a copy of ${key}.`);
}

/** No rollback takes files out of the store again, so from the first of them on a signal fails the restore instead. */
function stoppable(progress: Progress): Progress {
  let [isWatching, isStopped] = [false, false];
  return (step, done, total, unit) => {
    if (!isWatching && step === 'Restoring' && done === total) {
      isWatching = true;
      for (const signal of SIGNALS) process.once(signal, () => (isStopped = true));
    }
    if (isStopped) throw new Error('it was interrupted');
    return progress(step, done, total, unit);
  };
}

export async function runRestore(
  file: string,
  { replace, withoutKey }: Flags,
  settings: Settings,
): Promise<void> {
  // These are the settings of `api` and `worker`, which would never look in the data folder.
  const isScaledOut = Boolean(settings.databaseUrl && settings.redisUrl);
  if (withoutKey && isScaledOut && !settings.secretKey)
    throw new StartupError('Set WAYBILL_SECRET_KEY to the key that Waybill is to use from now on.');
  let toEnter: string[] | undefined;
  const goOnWithoutKey = async (tx: Queries, vault: Vault) =>
    void (toEnter = await restoreWithoutKey(tx, vault));
  const files = new FilesToRestore(openStore(settings, { alone: !isScaledOut }));
  const summary = await withProgress((progress) =>
    restore(file, settings, {
      replace,
      files,
      progress: stoppable(progress),
      withoutKey: withoutKey ? goOnWithoutKey : undefined,
    }),
  ).catch((error: unknown) => {
    if (files.leftBehind)
      console.error(
        `Warning: files of the backup are left in ${placeOfFiles(settings)}, until a restore of it succeeds.`,
      );
    throw error;
  });

  const restored = (summary.files ?? 0) - files.missing.count;
  console.log(`Restored ${contents(summary, restored)}, as of ${summary.createdAt}.`);
  if (restored > 0) console.log(`The files are in ${placeOfFiles(settings)}.`);
  if (restored > 0 && settings.databaseUrl && !settings.s3 && !settings.filesDir)
    console.log(
      'Only "waybill serve" looks there. For "api" and "worker", name that folder in WAYBILL_FILES_DIR.',
    );
  warnOf(files.missing, 'not in the backup, and not restored');
  if (files.leftBehind)
    console.error(
      `Warning: the replaced files are left for Waybill to erase once it runs. ${files.leftBehind.message}`,
    );
  if (toEnter) {
    console.log(
      `The secrets were not restored. The key from now on is in ${placeOfKey(settings)}: keep a copy of it.`,
    );
    for (const line of toEnter) console.log(line);
  } else if (withoutKey && summary.keyCheck) {
    console.log(`${placeOfKey(settings)} holds this backup's key, so the secrets were restored too.`);
  }
}
