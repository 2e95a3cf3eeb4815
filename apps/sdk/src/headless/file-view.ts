import {
  acceptedTypesText,
  answerOf,
  fileLimitsOf,
  writeNumber,
  type Phrase,
  type PublicField,
} from '@waybill/domain';
import type { AddedFile } from '@waybill/form-engine';
import type { InputProps, Spelling } from './props';
import { buttonView, type ViewContext } from './view-context';
import type { FileView } from './view-types';

const STATUS_PHRASES = { uploading: 'uploading', retrying: 'fileRetrying', leftOut: 'fileLeftOut' } as const;

export function fileInputProps({ actions }: ViewContext<Spelling>, field: PublicField): InputProps {
  const { maxFiles, accept } = fileLimitsOf(field);
  return {
    type: 'file',
    multiple: maxFiles > 1,
    accept: accept.join() || undefined,
    onChange({ target }) {
      const input = target as HTMLInputElement;
      const files = [...(input.files ?? [])];
      // Choosing the same file again must count as a change.
      input.value = '';
      if (files.length > 0) actions.addFiles(field.key, files);
    },
  };
}

export function limitsText({ snapshot, phrase }: ViewContext<Spelling>, field: PublicField): string {
  const { maxFiles: max, maxMegabytes } = fileLimitsOf(field);
  const size = writeNumber(maxMegabytes, snapshot.form?.language);
  const types = acceptedTypesText(field);
  const limit = phrase(max === 1 ? 'fileLimit' : 'filesLimit', { max, size });
  return types ? `${limit} ${phrase('acceptedFiles', { types })}` : limit;
}

export function fileViews<Names extends Spelling>(
  context: ViewContext<Names>,
  key: string,
): FileView<Names>[] {
  const { snapshot, actions, page, phrase } = context;
  return (answerOf(snapshot.files, key) ?? []).map((file) => {
    const button = (action: 'retry' | 'leaveOut' | 'remove', words: Phrase) => {
      const act = () => {
        // The button is about to go, and the focus would go with it.
        page.focusField(key);
        actions[`${action}File`](file.id);
      };
      const more = {
        'aria-label': `${phrase(words)}: ${file.name}`,
        disabled: snapshot.status === 'sending',
      };
      return { action, ...buttonView(context, phrase(words), act, more) };
    };
    const isStuck = file.status === 'failed' || file.status === 'retrying';
    const buttons = [
      ...(file.canRetry ? [button('retry', 'tryAgain')] : []),
      ...(isStuck ? [button('leaveOut', 'sendWithoutFile')] : []),
      button('remove', 'removeFile'),
    ];
    return { ...file, statusText: statusText(context, file), buttons };
  });
}

function statusText({ phrase }: ViewContext<Spelling>, { name, status, problem }: AddedFile): string {
  if (status === 'stored') return phrase('fileAdded', { name });
  return `${name}: ${status === 'failed' ? problem : phrase(STATUS_PHRASES[status])}`;
}
