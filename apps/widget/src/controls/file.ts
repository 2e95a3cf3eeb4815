import { fileLimitsOf, phrase } from '@waybill/domain';
import { fileLimitsText, fileStatusText, mayAccept, type AddedFile } from '@waybill/form-engine';
import { button, h } from '../view/dom';
import type { CreateControl } from './control';
import { FileRow } from './shared/file-row';

const PHOTO = { name: 'photo.jpg', type: 'image/jpeg' };

/** Files that are dropped or pasted come through `incoming-files.ts`, since they may land anywhere in the step. */
export const file: CreateControl = (props) => {
  const { form, field, id, controller } = props;
  const { maxFiles, accept } = fileLimitsOf(field);
  const single = maxFiles === 1;
  // The browser's own button would speak the browser's language, and always say that no file is chosen.
  const input = h('input', { id, type: 'file', hidden: true, multiple: !single, accept: accept.join() });
  const picker = (fromCamera: boolean) =>
    button(
      { class: fromCamera ? 'secondary camera' : 'secondary', 'aria-describedby': `${id}-limits` },
      phrase(form, fromCamera ? 'takePhoto' : single ? 'chooseFile' : 'chooseFiles'),
      () => {
        input.accept = fromCamera ? 'image/*' : accept.join();
        input.multiple = !single && !fromCamera;
        if (fromCamera) input.setAttribute('capture', 'environment');
        else input.removeAttribute('capture');
        input.click();
      },
    );
  const choose = picker(false);
  const list = h('ul', { class: 'files' });
  const status = h('p', { class: 'unseen', role: 'status' });
  const rows = new Map<string, FileRow>();
  let isFirst = true;

  function showFiles(files: AddedFile[]): void {
    for (const [id, row] of rows) {
      if (files.some((each) => each.id === id)) continue;
      if (row.element.matches(':focus-within')) choose.focus();
      row.element.remove();
      rows.delete(id);
      status.textContent = phrase(form, 'fileRemoved', { name: row.file.name });
    }
    const news: FileRow[] = [];
    for (const added of files) {
      const known = rows.get(added.id);
      const row = known ?? new FileRow(props, added);
      if (!known) list.append(row.element);
      if (known?.file.status !== added.status || known.file.problem !== added.problem) news.push(row);
      rows.set(added.id, row);
      row.update(added);
    }
    const told = news.filter((row) => row.file.status === 'failed').at(-1) ?? news.at(-1);
    if (told && !isFirst) status.textContent = fileStatusText(form, told.file);
    isFirst = false;
    list.hidden = rows.size === 0;
  }

  input.addEventListener('change', () => {
    const files = [...(input.files ?? [])];
    // Choosing the same file again must count as a change.
    input.value = '';
    if (files.length > 0) controller.addFiles(field.key, files, single);
  });
  const zone = h(
    'div',
    { class: 'drop', part: 'drop' },
    choose,
    mayAccept(field, PHOTO) && picker(true),
    h('span', { class: 'drop-hint' }, phrase(form, 'dropFiles')),
    h('p', { id: `${id}-limits`, class: 'limits' }, fileLimitsText(form, field)),
  );
  return {
    element: h('div', {}, input, zone, list, status),
    role: 'group',
    showFiles,
    focus() {
      // On the row, since a second press of Enter would choose one of its buttons unread.
      const failed = [...rows.values()].find((row) => row.file.status === 'failed');
      (failed?.element ?? choose).focus();
    },
  };
};
