// Knows who is signed in, and gives each submission its own respondent's token and nobody else's.
import type { SubmitResult } from '@waybill/contracts';
import type { Submission, Transport } from './api';
import type { Identity } from './controller-types';
import { NO_REPLY, type Reply } from './reply';

const LONGEST_WAIT = 10_000;

export interface Signer {
  identity?: Identity | null;
  /** Undefined for none, and empty until a function has answered. */
  token?: string;
  /** The `sub` of the token. One that cannot be read names nobody, and so leaves this as it was. */
  owner?: string;
  /** It is told whether the page gave the token, where otherwise it was fetched for a send. */
  changed: (isGiven: boolean) => void;
}

/** It only tells two people apart, so the signature is left to the server. */
function subjectOf(token = ''): string | undefined {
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
  if (typeof identity === 'function') signer.token ??= '';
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
    return false;
  }
}

/** Without an `owner`, it was typed before anybody was known, and is the first person's to be. */
export async function submitSigned(
  signer: Signer,
  transport: Transport,
  submission: Submission,
  owner = subjectOf(submission.identity),
): Promise<Reply<SubmitResult>> {
  const isPresent = () => !owner || owner === signer.owner;
  if (submission.identity !== undefined && isPresent()) {
    const answered = await askForToken(signer, false);
    // Also the last token of a function that fails, in case its person is gone by the time that it works.
    if (isPresent() && (signer.token || (answered && !owner))) submission.identity = signer.token;
    if (!answered || signer.token === '') return NO_REPLY;
  }
  if (submission.identity === '') return { ok: false, status: 401, identity: 'missing' };
  const before = { ...signer };
  const reply = await transport(submission);
  // The page may have given a better token meanwhile.
  const isRenewed =
    submission.identity && (before.identity !== signer.identity || before.owner !== signer.owner);
  return !reply.ok && reply.status === 401 && isRenewed
    ? submitSigned(signer, transport, submission, owner)
    : reply;
}
