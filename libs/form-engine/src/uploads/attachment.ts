import { fileLimitsOf, type Field, type UploadedFile } from '@waybill/domain';
import type { Retrier } from '../retrier';

const MOST_NAMED = 3;

/** One file that a respondent has added to a field, whatever became of it. */
export interface Attachment {
  id: string;
  key: string;
  name: string;
  /** A `failed` file stops the form until the respondent decides on it. */
  status: 'uploading' | 'retrying' | 'stored' | 'failed' | 'leftOut';
  /** Kept unless another attempt would be in vain. A reload loses it. */
  file?: File;
  stored?: UploadedFile;
  /** Why it is not stored, in the form's wording. */
  problem?: string;
  /** How much of it is sent, from 0 to 1. */
  sent?: number;
  request?: AbortController;
  retrier?: Retrier;
}

/** What a reload keeps of a file that is not stored. */
export interface UnsentFile {
  name: string;
  problem: string;
  status: 'failed' | 'leftOut';
}

export function isUnderWay({ status }: Pick<Attachment, 'status'>): boolean {
  return status === 'uploading' || status === 'retrying';
}

export function takesRoom(file: Pick<Attachment, 'status'>): boolean {
  return file.status === 'stored' || isUnderWay(file);
}

export function hasRoom(field: Field, files: Pick<Attachment, 'status'>[]): boolean {
  return files.filter(takesRoom).length < fileLimitsOf(field).maxFiles;
}

export function halt({ request, retrier }: Attachment): void {
  request?.abort();
  retrier?.cancel();
}

/** A whole folder's files may have been chosen, so many that are refused for one reason become one to decide on. */
export function summarised(refused: Attachment[]): Attachment[] {
  return [...new Set(refused.map(({ problem }) => problem))].flatMap((problem) => {
    const alike = refused.filter((each) => each.problem === problem);
    const [first] = alike;
    if (!first || alike.length <= MOST_NAMED) return alike;
    const names = alike.slice(0, MOST_NAMED).map(({ name }) => name);
    return { ...first, name: `${names.join(', ')} (+${alike.length - MOST_NAMED})`, file: undefined };
  });
}
