import { filesIn, type Answers, type UploadedFile } from '@waybill/domain';
import { randomUuid } from '../random-uuid';
import { cancelRetry, type Retrier } from '../retrier';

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

export function halt(attachment: Attachment): void {
  attachment.request?.abort();
  attachment.request = attachment.sent = undefined;
  cancelRetry(attachment);
}

export function savedFiles(values: Answers, unsentFiles: Record<string, UnsentFile[]>): Attachment[] {
  return [
    ...Object.entries(values).flatMap(([key, answer]) =>
      filesIn(answer).map((stored): Attachment => ({
        id: stored.id,
        key,
        name: stored.name,
        status: 'stored',
        stored,
      })),
    ),
    ...Object.entries(unsentFiles).flatMap(([key, files]) =>
      files.map((file) => ({ id: randomUuid(), key, ...file })),
    ),
  ];
}
