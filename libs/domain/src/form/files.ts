import type { Answer, Field, UploadedFile } from './definition';
import { itemsIn } from './text';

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
