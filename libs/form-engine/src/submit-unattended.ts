import type { SubmitResult } from '@waybill/contracts';
import type { Submission, Transport } from './api';
import { loadIfPossible, parts } from './parts';
import { NO_REPLY, type Reply } from './reply';

/**
 * Submits for someone who may not be there to add a file again. A file that has expired, or is another
 * response's, is left out, so that it does not cost the other answers.
 */
export async function submitUnattended(
  submit: Transport,
  submission: Submission,
  isUnattended = () => true,
): Promise<Reply<SubmitResult>> {
  const reply = await submit(submission);
  const gone = !reply.ok && reply.goneFiles;
  if (!gone || !isUnattended()) return reply;
  await loadIfPossible('uploads');
  return parts.uploads ? submit(parts.uploads.withoutFiles(submission, gone)) : NO_REPLY;
}
