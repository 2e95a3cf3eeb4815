import { fileLimitsOf, type Field, type UploadedFile } from '@waybill/domain';
import { cancelRetry, type Retrier } from '../retrier';

const MOST_NAMED = 3;

/** One file that a respondent has added to a field, whatever became of it. */
export interface Attachment extends Retrier {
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
  /** Only while its upload runs. Without one, an `uploading` file waits for its turn. */
  request?: AbortController;
}

/** What a reload keeps of a file that is not stored. */
export interface UnsentFile {
  name: string;
  problem: string;
  status: 'failed' | 'leftOut';
}

export function filesOf({ files }: { files: Attachment[] }, key: string): Attachment[] {
  return files.filter((file) => file.key === key);
}

export function isUploading(files: Attachment[]): boolean {
  return files.some(({ status }) => status === 'uploading' || status === 'retrying');
}

export function hasFailed(files: Attachment[]): boolean {
  return files.some(({ status }) => status === 'failed');
}

export function takesRoom({ status }: Pick<Attachment, 'status'>): boolean {
  return status !== 'failed' && status !== 'leftOut';
}

export function hasRoom(field: Field, files: Pick<Attachment, 'status'>[]): boolean {
  return files.filter(takesRoom).length < fileLimitsOf(field).maxFiles;
}

export function halt(attachment: Attachment): void {
  attachment.request?.abort();
  attachment.request = attachment.sent = undefined;
  cancelRetry(attachment);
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
