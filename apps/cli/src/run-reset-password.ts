import { assignRandomPassword } from '@waybill/accounts';
import { emailSchema } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { StartupError, type Settings } from '@waybill/settings';

/** It neither locks the data folder nor migrates, so it works beside a running server. */
export async function runResetPassword(typed: string, settings: Settings): Promise<void> {
  const email = emailSchema.safeParse(typed).data;
  if (!email) throw new StartupError(`"${typed}" is not an email address.`);

  const database = await Database.openExisting(settings);
  try {
    const reset = await assignRandomPassword(database, email);
    if (!reset) throw new StartupError(`No account has the address ${email}.`);
    console.log(`The new password of ${email} is:\n\n  ${reset.password}\n`);
    console.log('The account is signed out everywhere. Its owner can choose another password under Account.');
  } finally {
    await database.close();
  }
}
