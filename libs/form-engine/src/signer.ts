// Knows who is signed in.
import type { Identity } from './controller-types';
import { NO_REPLY } from './reply';
import { cancelRetry, scheduleRetry, type Retrier } from './retrier';

const LONGEST_WAIT = 10_000;

export interface Signer extends Retrier {
  identity?: Identity | null;
  /** Undefined for none, and empty until a function has answered. */
  token?: string;
  /** The `sub` of the token. One that cannot be read names nobody, and so leaves this as it was. */
  owner?: string;
  /** It is told whether the page gave the token, where otherwise it was fetched for a send. */
  changed: (isGiven: boolean) => void;
}

/** It only tells two people apart, so the signature is left to the server. */
export function subjectOf(token = ''): string | undefined {
  try {
    const claims = atob((token.split('.')[1] ?? '').replace(/-/g, '+').replace(/_/g, '/'));
    return (JSON.parse(claims) as { sub?: string | number }).sub?.toString();
  } catch {
    return undefined;
  }
}

function take(signer: Signer, token: string | null | undefined, isGiven: boolean): void {
  signer.token = token || undefined;
  // A sign-in that lapses in the middle of a response leaves its answers on show.
  signer.owner = subjectOf(signer.token) ?? (token || !isGiven ? signer.owner : undefined);
  signer.changed(isGiven);
}

export function giveIdentity(signer: Signer, identity: Signer['identity']): void {
  signer.identity = identity;
  cancelRetry(signer);
  // A new function may be a new person's, who must not send under the last token of the old one.
  if (typeof identity === 'function') signer.token = '';
  else take(signer, identity, true);
}

/** The `identity` of a submission that is made now. */
export function stampOf({ identity, token }: Signer): string | undefined {
  return typeof identity === 'function' ? '' : token;
}

/** False if the function throws or hangs. */
export async function askForToken(signer: Signer, isGiven: boolean): Promise<boolean> {
  const { identity } = signer;
  if (typeof identity !== 'function') return true;
  try {
    const token = await new Promise<string | null | undefined>((resolve, reject) => {
      setTimeout(reject, LONGEST_WAIT, 'timeout');
      Promise.resolve(identity()).then(resolve, reject);
    });
    if (identity === signer.identity) take(signer, token, isGiven);
    return true;
  } catch (error) {
    console.warn('Waybill: `identity`:', error);
    // Until it answers, its person's saved answers are neither shown nor sent.
    if (isGiven) scheduleRetry(signer, NO_REPLY, () => askForToken(signer, true));
    return false;
  }
}
