// The part of the engine that loads for a form with a file question.
import { answerFields, takesFiles, type Field } from '@waybill/domain';
import { withdraw } from '../flow';
import type { Flow } from '../flow-types';
import type { Attachment } from './attachment';
import { addFiles, dropFile, leaveOutFile, retryFile } from './attachments';
import { recordFiles } from './upload-queue';

export { loseFiles } from './attachments';
export { withoutFiles } from './gone-files';
export { uploadRequest } from './upload-request';

function fileField({ form }: Flow, key?: string): Field | undefined {
  return answerFields(form).find((field) => field.key === key && takesFiles(field));
}

function withFile(action: (flow: Flow, attachment: Attachment, field: Field) => void) {
  return (flow: Flow, id: string): void => {
    const attachment = flow.files.find((each) => each.id === id);
    const field = fileField(flow, attachment?.key);
    if (!attachment || !field) return;
    action(flow, attachment, field);
    recordFiles(flow, field.key);
  };
}

export function add(flow: Flow, key: string, files: File[], replace?: boolean): void {
  const field = fileField(flow, key);
  if (!field) return;
  withdraw(flow);
  addFiles(flow, field, files, replace ?? (field.maxFiles === 1 && files.length === 1));
}

export const remove = withFile((flow, attachment) => {
  withdraw(flow);
  dropFile(flow, attachment);
});

export const retry = withFile((flow, attachment, field) => {
  if (!attachment.file || attachment.stored) return;
  if (attachment.status === 'leftOut') withdraw(flow);
  retryFile(flow, field, attachment);
});

export const leaveOut = withFile((flow, attachment) => attachment.stored ?? leaveOutFile(flow, attachment));
