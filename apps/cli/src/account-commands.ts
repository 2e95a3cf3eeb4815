import type { Notice } from '@waybill/accounts';
import { emailSchema } from '@waybill/contracts';
import { Database, isMigrated, unlockVault } from '@waybill/database';
import { AddressGuard, HttpClient, layOut, Mailer, MailHealth, MicrosoftTokens } from '@waybill/destinations';
import { Clock } from '@waybill/runtime';
import { log, StartupError, type Settings } from '@waybill/settings';

export function readEmail(typed: string): string {
  const email = emailSchema.safeParse(typed).data;
  if (!email) throw new StartupError(`"${typed}" is not an email address.`);
  return email;
}

/** It neither locks the data folder nor migrates, so it works beside a running server. */
export async function withAccounts(
  settings: Settings,
  work: (database: Database) => Promise<void>,
): Promise<void> {
  const database = await Database.openExisting(settings);
  try {
    if (!(await isMigrated(database)))
      throw new StartupError('This database is from an earlier Waybill. Run "waybill migrate" first.');
    await work(database);
  } finally {
    await database.close();
  }
}

async function send(
  { to, subject, paragraphs }: Notice,
  database: Database,
  settings: Settings,
): Promise<boolean> {
  const clock = new Clock();
  const http = new HttpClient(new AddressGuard(settings.allowedPrivateHosts), clock, settings);
  const { vault } = await unlockVault(database, settings);
  const health = new MailHealth(database, settings, vault);
  const mailer = new Mailer(settings, health, clock, new MicrosoftTokens(http));
  try {
    const body = layOut(paragraphs.map((text) => ({ type: 'paragraph', text })));
    return !(await mailer.sendPromptly({ to, subject, ...body })).failure;
  } finally {
    mailer.onApplicationShutdown();
    http.onApplicationShutdown();
  }
}

/** The change has been made by now, so a mail that cannot be sent fails nothing. */
export async function tell(notice: Notice, database: Database, settings: Settings): Promise<void> {
  const sent =
    settings.mail &&
    (await send(notice, database, settings).catch((error: unknown) =>
      log.warn({ err: error }, 'could not mail the account'),
    ));
  console.log(sent ? `${notice.to} has been told by mail.` : `No mail could be sent to tell ${notice.to}.`);
}
