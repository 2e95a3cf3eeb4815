// The rules for files that the widget and the server share.
import type { Answer, Field, UploadedFile } from './definition';
import type { AnswerProblem } from './parsed';
import type { RulePhrase } from './rule-wording';
import { itemsIn } from './text';

export const MEGABYTE = 1024 * 1024;

/** Who may open the link to a form's file. */
export const FILE_LINKS = ['members', 'anyone'] as const;
export type FileLinks = (typeof FILE_LINKS)[number];

export interface FileLimits {
  maxFiles: number;
  maxMegabytes: number;
  accept: string[];
}

export function fileLimitsOf({ maxFiles = 5, maxMegabytes = 25, accept = [] }: Field): FileLimits {
  return { maxFiles, maxMegabytes, accept };
}

export function isUploadedFile(item: unknown): item is UploadedFile {
  return typeof item === 'object' && item !== null && 'id' in item && 'url' in item;
}

/** Empty for an answer of any other kind. */
export function filesIn(answer: Answer | undefined): UploadedFile[] {
  return itemsIn(answer).filter(isUploadedFile);
}

export function sizeProblem(field: Field, bytes: number): AnswerProblem<RulePhrase> | undefined {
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

/**
 * The key of the note that names the files which a field could not take. With that answer the field is not required,
 * so that a file which cannot be sent never costs the other answers.
 */
export function unsentFilesKey({ key }: Pick<Field, 'key'>): string {
  return `${key.slice(0, 80)}_not_received`;
}

/** A stored file as the value of an input. The name is only for a page or a message to show. */
export function postedFile({ id, name }: Pick<UploadedFile, 'id' | 'name'>): string {
  return `${id}/${name}`;
}
