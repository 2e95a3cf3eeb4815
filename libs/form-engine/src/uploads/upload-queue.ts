import { phrase } from '@waybill/domain';
import type { FormApi } from '../api';
import type { FormState } from '../form-state';
import { refusalPhrase, type Failure } from '../reply';
import { isTemporary, Retrier } from '../retrier';
import type { Attachment } from './attachment';
import { isReadable } from './file-checks';

/** Leaves some of the browser's six connections to the form's other requests. */
const AT_ONCE = 3;
/** Fewer than for answers, because each sends the whole file again. */
const TIMED_RETRIES = 5;
const STORAGE_FULL = 507;

export type FileServer = Pick<FormApi, 'upload' | 'erase'>;

interface Listener {
  progressed(): void;
  changed(attachment: Attachment): void;
}

/** Gets files to the server, a few at a time, and repeats an upload that may yet succeed. */
export class UploadQueue {
  private readonly queued = new Set<Attachment>();
  private running = 0;

  constructor(
    private readonly state: FormState,
    private readonly server: FileServer,
    private readonly listener: Listener,
  ) {}

  add(attachment: Attachment): void {
    attachment.status = 'uploading';
    attachment.sent = 0;
    attachment.request = new AbortController();
    this.queued.add(attachment);
    this.startNext();
  }

  private startNext(): void {
    for (const attachment of this.queued) {
      if (this.running === AT_ONCE) return;
      this.queued.delete(attachment);
      const { file, request } = attachment;
      if (file && request && !request.signal.aborted) void this.attempt(attachment, file, request.signal);
    }
  }

  private async attempt(attachment: Attachment, file: File, signal: AbortSignal): Promise<void> {
    const { form } = this.state;
    this.running++;
    const reply = await this.server.upload(attachment.key, form.version, file, {
      signal,
      progressed: (share) => {
        attachment.sent = share;
        this.listener.progressed();
      },
    });
    // To a script, a file that cannot be read looks like a network fault.
    const unreadable = !reply.ok && reply.status === 0 && !(await isReadable(file));
    this.running--;
    this.startNext();
    if (signal.aborted) return;
    if (reply.ok) {
      attachment.status = 'stored';
      attachment.stored = reply.body;
    } else if (unreadable) {
      attachment.status = 'failed';
      attachment.file = undefined;
      attachment.problem = phrase(form, 'fileUnreadable');
    } else {
      this.fail(attachment, reply);
    }
    this.listener.changed(attachment);
  }

  private fail(attachment: Attachment, failure: Failure): void {
    const { status, errors, form = this.state.form } = failure;
    // A 413 without a message is a proxy's, whose limit is not the field's.
    const refusal = status === 413 ? undefined : refusalPhrase(failure);
    attachment.problem = errors?.[0]?.message ?? phrase(form, refusal ?? 'fileNotUploaded');
    if ([400, 413, 415].includes(status)) attachment.file = undefined;
    const again = () => {
      this.add(attachment);
      this.listener.changed(attachment);
    };
    const retrying =
      isTemporary(failure) &&
      status !== STORAGE_FULL &&
      (attachment.retrier ??= new Retrier(TIMED_RETRIES)).schedule(failure, again);
    attachment.status = retrying ? 'retrying' : 'failed';
  }
}
