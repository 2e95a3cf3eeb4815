// What the widget and the server say of a file before it is stored.
import type { Field } from './definition';
import { fileLimitsOf } from './files';
import type { AnswerProblem } from './parsed';
import { phrase, type Phrase, type Wording } from './wording';

export const MEGABYTE = 1024 * 1024;

export function sizeProblem(field: Field, bytes: number): AnswerProblem<Phrase> | undefined {
  const max = fileLimitsOf(field).maxMegabytes;
  if (bytes === 0) return { problem: 'emptyFile' };
  return bytes > max * MEGABYTE ? { problem: 'fileTooLarge', values: { max } } : undefined;
}

const KINDS: Record<string, Phrase> = {
  'image/*': 'imageFiles',
  'audio/*': 'audioFiles',
  'video/*': 'videoFiles',
  'text/*': 'textFiles',
};

/** The accepted types as a respondent knows them: `PDF, DOCX, image`. */
export function acceptedTypesText(field: Field, form: { wording?: Partial<Wording> } = {}): string {
  const words = fileLimitsOf(field).accept.map((type) => {
    if (!type.endsWith('/*')) return type.replace(/^\.|^.*\//, '').toUpperCase();
    return KINDS[type] ? phrase(form, KINDS[type]) : type.slice(0, -2);
  });
  return [...new Set(words)].join(', ');
}
