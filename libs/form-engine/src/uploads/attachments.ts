import { answerFields, fileLimitsOf, filesIn, phrase, type Field } from '@waybill/domain';
import type { FormState } from '../form-state';
import { randomUuid } from '../random-uuid';
import {
  halt,
  hasRoom,
  isUnderWay,
  summarised,
  takesRoom,
  type Attachment,
  type UnsentFile,
} from './attachment';
import { fileProblem } from './file-checks';
import { UploadQueue, type FileServer } from './upload-queue';

export interface AttachmentListener {
  /** The respondent is about to add or remove a file. */
  edited(): void;
  progressed(): void;
  changed(): void;
}

/** The files of one response. They outlast the step on screen, so an upload goes on behind the Back button. */
export class Attachments {
  all: Attachment[];
  private readonly queue: UploadQueue;

  constructor(
    private readonly state: FormState,
    private readonly server: FileServer,
    private readonly listener: AttachmentListener,
  ) {
    this.all = [
      ...Object.entries(state.values).flatMap(([key, answer]) =>
        filesIn(answer).map((stored): Attachment => ({
          id: stored.id,
          key,
          name: stored.name,
          status: 'stored',
          stored,
        })),
      ),
      ...Object.entries(state.unsentFiles).flatMap(([key, files]) =>
        files.map((file) => ({ id: randomUuid(), key, ...file })),
      ),
    ];
    this.queue = new UploadQueue(state, server, {
      progressed: listener.progressed,
      changed: (attachment) => this.record(attachment.key),
    });
  }

  get isBusy(): boolean {
    return this.all.some(isUnderWay);
  }

  of({ key }: Pick<Field, 'key'>): Attachment[] {
    return this.all.filter((attachment) => attachment.key === key);
  }

  isUploading(field: Pick<Field, 'key'>): boolean {
    return this.of(field).some(isUnderWay);
  }

  hasFailed(field: Pick<Field, 'key'>): boolean {
    return this.of(field).some(({ status }) => status === 'failed');
  }

  /** With `replacing`, a file that passes the checks takes the place of all that the field holds. */
  add(field: Field, files: File[], replacing = false): void {
    const { key } = field;
    const { form } = this.state;
    const refused: Attachment[] = [];
    this.listener.edited();
    for (const file of files) {
      const { name } = file;
      const id = randomUuid();
      const refusal = fileProblem(field, file);
      for (const old of this.of(field)) {
        const isAddedAgain = !takesRoom(old) && (old.file ? isSame(old.file, file) : old.name === name);
        if (isAddedAgain || (replacing && !refusal)) this.drop(old);
      }
      if (this.of(field).some((old) => old.file && isSame(old.file, file))) continue;
      if (refusal) {
        refused.push({
          id,
          key,
          name,
          status: 'failed',
          problem: phrase(form, refusal.problem, refusal.values),
        });
      } else if (hasRoom(field, this.of(field))) {
        const attachment: Attachment = { id, key, name, status: 'uploading', file };
        this.all.push(attachment);
        this.queue.add(attachment);
      } else {
        refused.push({ id, key, name, status: 'failed', problem: this.tooMany(field), file });
      }
    }
    this.all.push(...summarised(refused));
    this.record(key);
  }

  remove(attachment: Attachment): void {
    this.listener.edited();
    this.drop(attachment);
    this.record(attachment.key);
  }

  retry(attachment: Attachment): void {
    const field = answerFields(this.state.form).find(({ key }) => key === attachment.key);
    if (!field || !attachment.file || attachment.stored) return;
    if (attachment.status === 'leftOut') this.listener.edited();
    halt(attachment);
    if (takesRoom(attachment) || hasRoom(field, this.of(field))) {
      this.queue.add(attachment);
    } else {
      attachment.status = 'failed';
      attachment.problem = this.tooMany(field);
    }
    this.record(field.key);
  }

  leaveOut(attachment: Attachment): void {
    if (attachment.stored) return;
    attachment.problem ??= phrase(this.state.form, 'fileNotUploaded');
    halt(attachment);
    attachment.status = 'leftOut';
    this.record(attachment.key);
  }

  /** The server no longer has these uploads for this response. */
  lose(ids: string[]): void {
    for (const attachment of this.all) {
      const { key, name, stored } = attachment;
      if (!stored || !ids.includes(stored.id)) continue;
      attachment.status = 'failed';
      attachment.stored = undefined;
      attachment.problem = phrase(this.state.form, 'fileGone', { name });
      this.record(key);
    }
  }

  /** What was under way stays saved as cut off, for whoever resumes the response. */
  stop(): void {
    this.all.forEach(halt);
  }

  private drop(attachment: Attachment): void {
    const { stored, file } = attachment;
    halt(attachment);
    this.all = this.all.filter((each) => each !== attachment);
    // An upload that came with a copied tab may still be wanted in the original.
    if (stored && (file || this.state.reloaded)) this.server.erase(stored.id);
  }

  private tooMany(field: Field): string {
    return phrase(this.state.form, 'tooManyFiles', { max: fileLimitsOf(field).maxFiles });
  }

  private record(key: string): void {
    const { state } = this;
    const cutOff = phrase(state.form, 'fileCutOff');
    state.values[key] = this.of({ key }).flatMap(({ stored }) => stored ?? []);
    state.unsentFiles[key] = this.of({ key })
      .filter(({ stored }) => !stored)
      .map(({ name, status, file, problem = cutOff }): UnsentFile =>
        status === 'leftOut'
          ? { name, status, problem }
          : { name, status: 'failed', problem: file ? cutOff : problem },
      );
    state.save();
    this.listener.changed();
  }
}

function isSame(one: File, other: File): boolean {
  return one.name === other.name && one.size === other.size && one.lastModified === other.lastModified;
}
