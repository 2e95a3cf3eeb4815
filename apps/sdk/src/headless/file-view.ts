import { answerOf, fileLimitsOf, type Phrase, type PublicField } from '@waybill/domain';
import { fileStatusText } from '@waybill/form-engine';
import type { InputProps, Spelling } from './props';
import { buttonView, type ViewContext } from './view-context';
import type { FileView } from './view-types';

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
    return { ...file, statusText: fileStatusText(snapshot.form ?? {}, file), buttons };
  });
}
