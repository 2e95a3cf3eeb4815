import 'reflect-metadata';
import { join } from 'node:path';
import { log, readEnvironment, Settings, StartupError } from '@waybill/settings';
import { Command } from 'commander';
import { description, version } from '../../../package.json';
import type { Flags as PushFlags } from './forms/form-files';
import type { Flags } from './run-backup';
import type { ResetFlags } from './run-reset-password';

// This file is built into dist/cli.
const SETTINGS_PAGE = join(import.meta.dirname, '../../docs/settings.md');

function loadSettings(): Settings {
  const settings = new Settings(readEnvironment());
  log.level = settings.logLevel;
  return settings;
}

const program = new Command('waybill')
  .description(description)
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Run "waybill --help" for the commands.')
  .addHelpText('afterAll', `\nSettings come from the environment or a .env file; see ${SETTINGS_PAGE}`);

const ROLES = {
  serve: 'run the API, admin, widget and worker in one process',
  api: 'run the API, admin and widget; needs DATABASE_URL, REDIS_URL and WAYBILL_SECRET_KEY',
  worker: 'run a worker; needs DATABASE_URL, REDIS_URL and WAYBILL_SECRET_KEY',
} as const;

// Each command's code is loaded when it runs, so that --help answers at once.
for (const role of ['serve', 'api', 'worker'] as const) {
  program
    .command(role)
    .description(ROLES[role])
    .action(async () => (await import('./run-server')).runServer(role, loadSettings()));
}

program
  .command('migrate')
  .description('bring the database up to date, and exit')
  .action(async () => (await import('./run-migrations')).runMigrations(loadSettings()));

program
  .command('backup')
  .argument('<file>', 'the file to write, such as waybill.jsonl.gz')
  .option('--replace', 'write over an earlier backup of that name')
  .option('--without-files', 'leave out the bytes of uploaded files')
  .description('write all data to one file; the server may keep running')
  .action(async (file: string, flags: Flags) =>
    (await import('./run-backup')).runBackup(file, flags, loadSettings()),
  );

program
  .command('restore')
  .argument('<file>', 'a file that "waybill backup" wrote')
  .option('--replace', 'erase the data that the database holds')
  .option('--without-key', 'if the key is lost, restore everything but the secrets')
  .description('load a backup into either database; needs its key, and every server stopped')
  .action(async (file: string, flags: Flags) =>
    (await import('./run-backup')).runRestore(file, flags, loadSettings()),
  );

program
  .command('rotate-key')
  .description('re-encrypt the stored secrets under a new key; needs every server stopped')
  .addHelpText(
    'after',
    '\nWAYBILL_NEW_SECRET_KEY gives the new key. Where the key is secret.key in the data folder, leave it out to have one made.',
  )
  .action(async () => (await import('./run-rotate-key')).runRotateKey(loadSettings()));

program
  .command('move-files')
  .description('move uploaded files from the disk to the S3 bucket; the server may keep running')
  .action(async () => (await import('./run-move-files')).runMoveFiles(loadSettings()));

program
  .command('reset-password')
  .argument('<email>', "the account's address")
  .option('--remove-second-factor', 'also turn off its second factor, for someone who has lost it')
  .description('give an account a new password, print it, and sign the account out everywhere')
  .action(async (email: string, flags: ResetFlags) =>
    (await import('./run-reset-password')).runResetPassword(email, loadSettings(), flags),
  );

program
  .command('change-address')
  .argument('<email>', "the account's address")
  .argument('<new-email>', 'the address that it will have')
  .description("change an account's address, without a mailed link")
  .action(async (from: string, to: string) =>
    (await import('./run-change-address')).runChangeAddress(from, to, loadSettings()),
  );

/** To a script, `diff`'s exit status 1 means drift, so a mistyped command line gives 2. */
function formsCommand(name: string): Command {
  return program
    .command(name)
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .addHelpText('after', '\nWAYBILL_URL names the server, and WAYBILL_TOKEN is one of its API tokens.');
}

const FORM_FILES = 'JSON form files, or modules whose default export comes from defineForm';

formsCommand('push')
  .argument('<file...>', FORM_FILES)
  .option('--prune', 'remove destinations that a file does not have')
  .option('--force', 'overwrite edits made in the admin, and let --prune discard undelivered deliveries')
  .description('publish forms and their destinations from files, on the server at WAYBILL_URL')
  .action(async (files: string[], flags: PushFlags) =>
    (await import('./forms/commands')).runPush(files, flags),
  );

formsCommand('diff')
  .argument('<file...>', FORM_FILES)
  .option('--prune', 'show what a push with --prune would do')
  .description('show what a push would change; exits 0 for nothing, 1 for drift and 2 for an error')
  .action(async (files: string[], flags: PushFlags) =>
    (await import('./forms/commands')).runDiff(files, flags),
  );

formsCommand('pull')
  .argument('<slug>', "the form's slug")
  .option('--out <file>', 'write to this file')
  .description('print a form and its destinations as a file for push')
  .action(async (slug: string, flags: { out?: string }) =>
    (await import('./forms/commands')).runPull(slug, flags),
  );

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof StartupError ? `waybill: ${error.message}` : error);
  process.exit(1);
}
