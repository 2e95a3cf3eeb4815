// Gives each submission its own respondent's token and nobody else's.
import type { SubmitResult } from '@waybill/contracts';
import type { Submission, Transport } from './api';
import { NO_REPLY, type Reply } from './reply';
import { askForToken, subjectOf, type Signer } from './signer';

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
