// What the widget and the server say of a file before it is stored.
import type { Field } from './definition';
import { fileLimitsOf } from './files';
import type { AnswerProblem } from './parsed';
import type { Phrase } from './wording';

export const MEGABYTE = 1024 * 1024;

export function sizeProblem(field: Field, bytes: number): AnswerProblem<Phrase> | undefined {
  const max = fileLimitsOf(field).maxMegabytes;
  if (bytes === 0) return { problem: 'emptyFile' };
  return bytes > max * MEGABYTE ? { problem: 'fileTooLarge', values: { max } } : undefined;
}

/** The accepted types as a respondent knows them: `PDF, DOCX, image`. */
export function acceptedTypesText(field: Field): string {
  const words = fileLimitsOf(field).accept.map((type) =>
    type.endsWith('/*') ? type.slice(0, -2) : type.replace(/^\.|^.*\//, '').toUpperCase(),
  );
  return [...new Set(words)].join(', ');
}
