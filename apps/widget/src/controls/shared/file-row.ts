import { phrase, sizeText, writeNumber, type FormDefinition, type Phrase } from '@waybill/domain';
import { whyNotStored, type AddedFile } from '@waybill/form-engine';
import { button, h } from '../../view/dom';
import type { ControlProps } from '../control';
import { thumbnail } from './thumbnail';

/** One file in a field's list. It is built once and then adjusted, so its buttons keep the focus. */
export class FileRow {
  readonly element: HTMLElement;
  private readonly form: FormDefinition;
  private readonly standing = h('p', { class: 'standing' });
  private readonly progress: HTMLProgressElement;
  private readonly retry: HTMLElement;
  private readonly leaveOut: HTMLElement;

  constructor(
    { form, controller }: ControlProps,
    public file: AddedFile,
  ) {
    const { id, name } = file;
    const action = (words: Phrase, act: () => void) =>
      button(
        { class: 'quiet', 'aria-label': `${phrase(form, words)}: ${name}` },
        phrase(form, words),
        // The second half of a double click would land on the row that has moved up.
        ({ detail }) => detail <= 1 && act(),
      );
    this.form = form;
    this.progress = h('progress', { 'aria-label': name });
    this.retry = action('tryAgain', () => controller.retryFile(id));
    this.leaveOut = action('sendWithoutFile', () => controller.leaveOutFile(id));
    this.element = h(
      'li',
      { class: 'file', part: 'file', tabindex: -1 },
      thumbnail(file),
      h(
        'div',
        { class: 'about' },
        h('bdi', {}, name),
        this.standing,
        this.progress,
        h('div', { class: 'remedies' }, this.retry, this.leaveOut),
      ),
      action('removeFile', () => controller.removeFile(id)),
    );
  }

  update(file: AddedFile): void {
    const { status, canRetry, sent } = (this.file = file);
    const focused = [this.retry, this.leaveOut].find((each) => each.matches(':focus'));
    const isStuck = status === 'failed' || status === 'retrying';
    this.element.dataset.status = status;
    if (this.standing.textContent !== this.words) this.standing.textContent = this.words;
    this.progress.hidden = status !== 'uploading';
    this.progress.value = sent;
    this.retry.hidden = !canRetry;
    this.leaveOut.hidden = !isStuck;
    if (focused?.hidden) this.element.focus();
  }

  private get words(): string {
    const { form, file } = this;
    return (
      whyNotStored(form, file) ??
      sizeText(file.size ?? 0, (amount) => writeNumber(amount, form.language), form)
    );
  }
}
