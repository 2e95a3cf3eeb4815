// Gets files to the server, a few at a time, and repeats an upload that may yet succeed.
import { phrase } from '@waybill/domain';
import { forward, mendErrors, seenFields } from '../flow';
import type { Flow } from '../flow-types';
import { save } from '../form-state';
import { NO_REPLY, refusalPhrase, type Failure } from '../reply';
import { scheduleRetry } from '../retrier';
import { askForToken } from '../signer';
import { filesOf, hasFailed, type Attachment, type UnsentFile } from './attachment';
import { isReadable } from './file-checks';

/** Leaves some of the browser's six connections to the form's other requests. */
const AT_ONCE = 3;
/** Fewer than for answers, because each sends the whole file again. */
const TIMED_RETRIES = 5;
const STORAGE_FULL = 507;

/** Writes a field's files into the answers, and moves the queue on. What is under way is saved as cut off. */
export function recordFiles(flow: Flow, key: string): void {
  const { progress } = flow;
  const files = filesOf(flow, key);
  const cutOff = phrase(flow.form, 'fileCutOff');
  progress.values[key] = files.flatMap(({ stored }) => stored ?? []);
  progress.unsentFiles[key] = files
    .filter(({ stored }) => !stored)
    .map(({ name, status, file, problem = cutOff }): UnsentFile =>
      status === 'leftOut'
        ? { name, status, problem }
        : { name, status: 'failed', problem: file ? cutOff : problem },
    );
  save(flow);
  for (const attachment of flow.files.filter(({ status }) => status === 'uploading')) {
    const { file, request } = attachment;
    if (file && !request && flow.files.filter((each) => each.request).length < AT_ONCE)
      void attempt(flow, attachment, file);
  }
  followFiles(flow);
}

/** A file has been added, stored, refused or removed. */
function followFiles(flow: Flow): void {
  const { held } = flow;
  const seen = seenFields(flow);
  mendErrors(flow);
  // An upload can make logic show another question, which must not be passed unseen.
  if (!held || seen.some((field) => !held.fields.includes(field))) flow.held = undefined;
  else if (held.waiting || !seen.some(({ key }) => hasFailed(filesOf(flow, key)))) forward(flow);
  flow.changed();
}

async function attempt(flow: Flow, attachment: Attachment, file: File): Promise<void> {
  const { signal } = (attachment.request = new AbortController());
  const { version, language, requireIdentity } = flow.form;
  const progressed = (share: number) => {
    attachment.sent = share;
    flow.changed();
  };
  const signer = flow.tab?.signer;
  const isReady = !signer || !requireIdentity || ((await askForToken(signer, false)) && !signal.aborted);
  const reply = isReady
    ? await flow.api.upload(attachment.key, version, file, signal, progressed, language, signer?.token)
    : NO_REPLY;
  // To a script, a file that cannot be read looks like a network fault.
  const unreadable = !reply.ok && reply.status === 0 && !(await isReadable(file));
  if (signal.aborted) return;
  attachment.request = attachment.sent = undefined;
  attachment.status = reply.ok ? 'stored' : 'failed';
  if (reply.ok) {
    attachment.stored = reply.body;
  } else if (unreadable) {
    attachment.file = undefined;
    attachment.problem = phrase(flow.form, 'fileUnreadable');
  } else {
    fail(flow, attachment, reply);
  }
  recordFiles(flow, attachment.key);
}

function fail(flow: Flow, attachment: Attachment, failure: Failure): void {
  const { status, errors, form = flow.form } = failure;
  // A 413 without a message is a proxy's, whose limit is not the field's.
  const refusal = status === 413 ? undefined : refusalPhrase(failure);
  attachment.problem = errors?.[0]?.message ?? phrase(form, refusal ?? 'fileNotUploaded');
  if ([400, 413, 415].includes(status)) attachment.file = undefined;
  const again = () => {
    attachment.status = 'uploading';
    recordFiles(flow, attachment.key);
  };
  if (status !== STORAGE_FULL && scheduleRetry(attachment, failure, again, TIMED_RETRIES))
    attachment.status = 'retrying';
}
