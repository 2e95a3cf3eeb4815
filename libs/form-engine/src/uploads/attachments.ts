// What a respondent can do with the files of one response.
import { fileLimitsOf, phrase, type Field } from '@waybill/domain';
import type { Flow } from '../flow-types';
import { randomUuid } from '../random-uuid';
import { filesOf, halt, type Attachment } from './attachment';
import { fileProblem } from './file-checks';
import { recordFiles } from './upload-queue';

const MOST_NAMED = 3;

function takesRoom({ status }: Pick<Attachment, 'status'>): boolean {
  return status !== 'failed' && status !== 'leftOut';
}

export function hasRoom(field: Field, files: Pick<Attachment, 'status'>[]): boolean {
  return files.filter(takesRoom).length < fileLimitsOf(field).maxFiles;
}

/** With `replacing`, a file that passes the checks takes the place of all that the field holds. */
export function addFiles(flow: Flow, field: Field, files: File[], replacing: boolean): void {
  const { key } = field;
  const refused: Attachment[] = [];
  for (const file of files) {
    const { name } = file;
    const refusal = fileProblem(field, file, flow.form);
    const attachment: Attachment = { id: randomUuid(), key, name, status: 'failed' };
    for (const old of filesOf(flow, key)) {
      const isAddedAgain = !takesRoom(old) && (old.file ? isSame(old.file, file) : old.name === name);
      if (isAddedAgain || (replacing && !refusal)) dropFile(flow, old);
    }
    if (filesOf(flow, key).some((old) => old.file && isSame(old.file, file))) continue;
    if (refusal) attachment.problem = phrase(flow.form, refusal.problem, refusal.values);
    else queueIfRoom(flow, field, Object.assign(attachment, { file }));
    (takesRoom(attachment) ? flow.files : refused).push(attachment);
  }
  flow.files.push(...summarised(refused));
  recordFiles(flow, key);
}

export function retryFile(flow: Flow, field: Field, attachment: Attachment): void {
  halt(attachment);
  attachment.status = 'failed';
  queueIfRoom(flow, field, attachment);
}

export function leaveOutFile({ form }: Flow, attachment: Attachment): void {
  halt(attachment);
  attachment.status = 'leftOut';
  attachment.problem ??= phrase(form, 'fileNotUploaded');
}

export function dropFile(flow: Flow, attachment: Attachment): void {
  const { stored, file } = attachment;
  halt(attachment);
  flow.files = flow.files.filter((each) => each !== attachment);
  // An upload that came with a copied tab may still be wanted in the original.
  if (stored && (file || flow.tab?.reloaded)) flow.api.remove(stored.id);
}

/** The server no longer has these uploads for this response. */
export function loseFiles(flow: Flow, ids: string[]): void {
  for (const attachment of flow.files) {
    const { key, name, stored } = attachment;
    if (!stored || !ids.includes(stored.id)) continue;
    attachment.status = 'failed';
    attachment.stored = undefined;
    attachment.problem = phrase(flow.form, 'fileGone', { name });
    recordFiles(flow, key);
  }
}

function queueIfRoom(flow: Flow, field: Field, attachment: Attachment): void {
  if (hasRoom(field, filesOf(flow, field.key))) attachment.status = 'uploading';
  else attachment.problem = phrase(flow.form, 'tooManyFiles', { max: fileLimitsOf(field).maxFiles });
}

function isSame(one: File, other: File): boolean {
  return one.name === other.name && one.size === other.size && one.lastModified === other.lastModified;
}

/** A whole folder's files may have been chosen, so many that are refused for one reason become one to decide on. */
function summarised(refused: Attachment[]): Attachment[] {
  return [...new Set(refused.map(({ problem }) => problem))].flatMap((problem) => {
    const alike = refused.filter((each) => each.problem === problem);
    const [first] = alike;
    if (!first || alike.length <= MOST_NAMED) return alike;
    const names = alike.slice(0, MOST_NAMED).map(({ name }) => name);
    return { ...first, name: `${names.join(', ')} (+${alike.length - MOST_NAMED})`, file: undefined };
  });
}
