import { detailsOf } from '../field-types';
import type { Answers, FormDefinition } from './definition';
import { answerFields } from './fields';
import { readAnswers } from './read-answers';

/** Valid answers for "Send test", the same every time. They reach nobody: all addresses are reserved ones. */
export function sampleAnswers(definition: FormDefinition): Answers {
  const samples = answerFields(definition).map(
    (field) => [field.key, detailsOf(field).sample(field)] as const,
  );
  return readAnswers(definition, 'complete', Object.fromEntries(samples)).answers;
}
