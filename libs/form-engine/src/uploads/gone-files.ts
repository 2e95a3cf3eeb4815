import { answerOf, RULE_WORDING, filesIn, scalarsIn, unsentFilesKey } from '@waybill/domain';
import type { Submission } from '../api';

/** Each file that is left out is named in its field's note. */
export function withoutFiles(submission: Submission, gone: string[]): Submission {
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
  return { ...submission, answers };
}
