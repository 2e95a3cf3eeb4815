import { assignRandomPassword, factorRemoved } from '@waybill/accounts';
import { StartupError, type Settings } from '@waybill/settings';
import { readEmail, tell, withAccounts } from './account-commands';

export interface ResetFlags {
  removeSecondFactor?: boolean;
}

export async function runResetPassword(
  typed: string,
  settings: Settings,
  flags: ResetFlags = {},
): Promise<void> {
  const email = readEmail(typed);
  await withAccounts(settings, async (database) => {
    const reset = await assignRandomPassword(database, email, flags);
    if (!reset) throw new StartupError(`No account has the address ${email}.`);
    console.log(`The new password of ${email} is:\n\n  ${reset.password}\n`);
    console.log('The account is signed out everywhere. Its owner can choose another password under Account.');
    if (reset.secondFactor === 'kept') {
      console.log(
        'Its second factor stays on. If that is lost too, run this again with --remove-second-factor.',
      );
    } else if (reset.secondFactor === 'removed') {
      console.log('Its second factor and recovery codes are removed.');
      await tell(factorRemoved(settings.publicUrl, email, { byOperator: true }), database, settings);
    } else if (flags.removeSecondFactor) {
      console.log('It had no second factor.');
    }
  });
}
