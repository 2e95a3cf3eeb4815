import { answerFields, takesFiles, type Field } from '@waybill/domain';
import type { FormController } from './controller-types';
import { back, errorsOf, forward, mendErrors, withdraw } from './flow';
import type { Flow } from './flow-types';
import type { Attachment } from './uploads/attachment';
import { addFiles, dropFile, leaveOutFile, retryFile } from './uploads/attachments';
import { recordFiles } from './uploads/upload-queue';

/** Runs an action if the response can be changed just now. One that makes requests `needsStart`. */
type Act = (action: (flow: Flow) => unknown, needsStart?: boolean) => void;

type Actions = Omit<
  FormController,
  'getSnapshot' | 'subscribe' | 'start' | 'stop' | 'setIdentity' | 'restart'
>;

function fileField({ form }: Flow, key?: string): Field | undefined {
  return answerFields(form).find((field) => field.key === key && takesFiles(field));
}

/** What a respondent can do. */
export function flowActions(act: Act): Actions {
  const withFile = (action: (flow: Flow, attachment: Attachment, field: Field) => void) => (id: string) =>
    act((flow) => {
      const attachment = flow.files.find((each) => each.id === id);
      const field = fileField(flow, attachment?.key);
      if (!attachment || !field) return;
      action(flow, attachment, field);
      recordFiles(flow, field.key);
    });
  return {
    setValue: (key, value) =>
      act((flow) => {
        // Not removed, or a reload would bring back the default that was cleared.
        flow.progress.values[key] = value ?? '';
        mendErrors(flow);
        withdraw(flow);
      }),
    touch: (key) =>
      act((flow) => {
        const message = errorsOf(flow).get(key);
        if (message) flow.errors.set(key, message);
      }),
    setHoneypot: (text) => act((flow) => (flow.honeypot = text)),
    addFiles: (key, files, replace) =>
      act((flow) => {
        const field = fileField(flow, key);
        if (!field) return;
        withdraw(flow);
        addFiles(flow, field, files, replace ?? (field.maxFiles === 1 && files.length === 1));
      }, true),
    removeFile: withFile((flow, attachment) => {
      withdraw(flow);
      dropFile(flow, attachment);
    }),
    retryFile: withFile((flow, attachment, field) => {
      if (!attachment.file || attachment.stored) return;
      if (attachment.status === 'leftOut') withdraw(flow);
      retryFile(flow, field, attachment);
    }),
    leaveOutFile: withFile((flow, attachment) => attachment.stored ?? leaveOutFile(flow, attachment)),
    next: () => act(forward, true),
    back: () => act(back),
  };
}
