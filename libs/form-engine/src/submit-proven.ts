import type { Transport } from './api';
import { loadIfPossible, parts } from './parts';

/**
 * Answers never wait for a proof of work. If it is not ready they are stored in Spam, and are sent again with it, so
 * someone who leaves in between loses nothing.
 */
export function withProof(submit: Transport): Transport {
  return async (submission) => {
    const reply = await submit({ proof: parts.solver?.proofOf(submission.sessionId), ...submission });
    const challenge = reply.ok && reply.body.proofWanted;
    if (!challenge) return reply;
    await loadIfPossible('solver');
    return parts.solver ? submit({ ...submission, proof: await parts.solver.prove(challenge) }) : reply;
  };
}
