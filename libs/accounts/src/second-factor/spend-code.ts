import { Refusal } from '@waybill/contracts';
import { RecoveryCodeEntity, type Queries, type SecondFactorRecord, type Vault } from '@waybill/database';
import { DAY, MINUTE, SECOND } from '@waybill/domain';
import { hashRecoveryCode, readCode, type Code } from './codes';
import { stepOf, unsealSecret } from './totp';

const FREE_TRIES = 5;

/** A refusal is handed back and not thrown, so that the transaction keeps the count of wrong codes. */
export type Verdict = { passedWith: Code['kind'] } | { refusal: Refusal; counted: boolean };

/** It doubles up to a day, which leaves someone who has the password about 380 guesses a year. */
export function holdAfter(wrongCodes: number): number {
  return wrongCodes < FREE_TRIES ? 0 : Math.min(DAY, MINUTE * 2 ** (wrongCodes - FREE_TRIES));
}

function refuse(message: string, counted = false): Verdict {
  return { refusal: new Refusal(401, message, { errors: [{ field: 'code', message }] }), counted };
}

function held(ms: number): Verdict {
  const minutes = Math.ceil(ms / MINUTE);
  const wait = minutes > 90 ? `${Math.ceil(minutes / 60)} h` : `${minutes} min`;
  const message = `Too many wrong codes. Use a recovery code, or try again in ${wait}. If they were not yours, someone has your password.`;
  return {
    refusal: new Refusal(429, message, { retryAfterSeconds: Math.ceil(ms / SECOND) }),
    counted: false,
  };
}

/** Takes a code once. The caller holds the account's lock, so that two requests cannot both spend or guess. */
export async function spendCode(
  tx: Queries,
  vault: Vault,
  factor: SecondFactorRecord,
  typed: string,
): Promise<Verdict> {
  const { userId } = factor;
  const now = Date.now();
  const code = readCode(typed);
  if (!code) return refuse('Enter the 6 digits from your app, or one whole recovery code.');

  function pass(passedWith: Code['kind']): Verdict {
    Object.assign(factor, { wrongCodes: 0, heldUntil: 0 });
    return { passedWith };
  }
  function wrong(message: string): Verdict {
    factor.wrongCodes++;
    factor.heldUntil = now + holdAfter(factor.wrongCodes);
    return refuse(message, true);
  }

  // A right recovery code passes a hold, or a guesser could keep the owner out.
  if (code.kind === 'recovery') {
    const codeHash = hashRecoveryCode(userId, code.text);
    if (await tx.em.nativeDelete(RecoveryCodeEntity, { userId, codeHash })) return pass('recovery');
  }
  if (holdAfter(factor.wrongCodes) > 0 && factor.heldUntil > now) return held(factor.heldUntil - now);
  if (code.kind === 'recovery') return wrong('This recovery code is wrong, or has been used.');

  const secret = unsealSecret(vault, factor.sealedSecret);
  if (!secret)
    return refuse("Your app's key was lost when this Waybill was restored. Use a recovery code instead.");
  const step = await stepOf(secret, code.text, now);
  if (step === null) return wrong("This code is wrong. Enter the newest one, and check your phone's clock.");
  if (step <= factor.lastStep) return refuse('This code has been used. Wait for the next one.');
  factor.lastStep = step;
  return pass('app');
}
