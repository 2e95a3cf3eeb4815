import { addressChanged, assignAddress } from '@waybill/accounts';
import { StartupError, type Settings } from '@waybill/settings';
import { readEmail, tell, withAccounts } from './account-commands';

export async function runChangeAddress(from: string, to: string, settings: Settings): Promise<void> {
  const change = { from: readEmail(from), to: readEmail(to) };
  await withAccounts(settings, async (database) => {
    const outcome = await assignAddress(database, change);
    if (outcome === 'no_account') throw new StartupError(`No account has the address ${change.from}.`);
    if (outcome === 'taken') throw new StartupError(`An account has the address ${change.to} already.`);
    console.log(`The account ${change.from} now signs in as ${change.to}.`);
    await tell(addressChanged(settings.publicUrl, change), database, settings);
  });
}
