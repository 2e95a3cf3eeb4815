import type { SubmitResult } from '@waybill/contracts';
import { answerOf, RULE_WORDING, filesIn, scalarsIn, unsentFilesKey } from '@waybill/domain';
import type { Submission, Transport } from '../api';
import type { Reply } from '../reply';

/**
 * Submits for someone who may not be there to add a file again. A file that has expired, or is another
 * response's, is left out and named in its field's note, so that it does not cost the other answers.
 */
export async function submitUnattended(
  submit: Transport,
  submission: Submission,
  isUnattended = () => true,
): Promise<Reply<SubmitResult>> {
  const reply = await submit(submission);
  const gone = !reply.ok && reply.goneFiles;
  if (!gone || !isUnattended()) return reply;
  const answers = { ...submission.answers };
  for (const [key, answer] of Object.entries(submission.answers)) {
    const files = filesIn(answer);
    const notes = files
      .filter(({ id }) => gone.includes(id))
      .map(({ name }) => `${name}: ${RULE_WORDING.fileNotUploaded}`);
    if (notes.length === 0) continue;
    const noteKey = unsentFilesKey({ key });
    answers[key] = files.filter(({ id }) => !gone.includes(id));
    answers[noteKey] = [...scalarsIn(answerOf(answers, noteKey)), ...notes].join('\n');
  }
  return submit({ ...submission, answers });
}
