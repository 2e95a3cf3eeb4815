import { fileLimitsOf } from '@waybill/domain';
import { hasRoom, mayAccept, type FormController } from '@waybill/form-engine';
import type { FieldView } from './field-view';
import { PASTED } from './keyboard';

/** Outside a text box, a browser may aim a paste at the body, wherever the focus is. */
function isMeantFor(form: HTMLFormElement, paste: ClipboardEvent): boolean {
  const { activeElement, host } = form.getRootNode() as ShadowRoot;
  const target = paste.composedPath()[0] as Element;
  if (form.closest('dialog:not([open])')) return false;
  if (target === document.body) return Boolean(activeElement) || host.getAttribute('mode') === 'page';
  return Boolean(form.closest('.root')?.contains(target));
}

/** Gives files that are dropped or pasted anywhere in a step to one of its file questions. */
export function takeIncomingFiles(
  form: HTMLFormElement,
  questions: FieldView[],
  controller: FormController,
): void {
  const open = () => questions.filter(({ element }) => !element.hidden && !element.closest(':disabled'));
  const under = (target: EventTarget | null) =>
    open().find(({ element }) => element.contains(target as Node));
  const suitedTo = (files: File[]) => {
    const suited = open().filter(({ field }) => files.some((file) => mayAccept(field, file)));
    return (
      suited.find(({ field }) => hasRoom(field, controller.getSnapshot().files[field.key] ?? [])) ?? suited[0]
    );
  };
  const give = (files: File[], target: EventTarget | null, lastResort?: FieldView) => {
    const aimedAt = under(target);
    const question = aimedAt ?? suitedTo(files) ?? lastResort;
    if (!question || files.length === 0) return false;
    const { field, element } = question;
    // Only a file that was aimed at the question replaces its answer.
    controller.addFiles(
      field.key,
      files,
      Boolean(aimedAt) && files.length === 1 && fileLimitsOf(field).maxFiles === 1,
    );
    element.scrollIntoView({ block: 'nearest' });
    return true;
  };
  const highlight = (chosen?: FieldView) => {
    for (const question of questions) question.element.classList.toggle('over', question === chosen);
  };

  form.addEventListener(PASTED, (event) => {
    const paste = (event as CustomEvent<ClipboardEvent>).detail;
    if (!isMeantFor(form, paste)) return;
    const focused = (form.getRootNode() as ShadowRoot).activeElement;
    const data = paste.clipboardData;
    // Office programs copy a picture of the text along with it.
    if (!data || (data.getData('text/plain') && focused?.matches('input, textarea'))) return;
    if (give([...data.files], focused)) paste.preventDefault();
  });

  // Left to the browser, a file that misses its question would take the place of the page.
  for (const type of ['dragenter', 'dragover', 'drop'] as const) {
    form.addEventListener(type, (event) => {
      const { dataTransfer, target } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      const [first, second] = open();
      highlight(type === 'drop' ? undefined : (under(target) ?? (second ? undefined : first)));
      if (type === 'drop') give([...dataTransfer.files], target, first);
    });
  }
  form.addEventListener('dragleave', () => highlight());
}
