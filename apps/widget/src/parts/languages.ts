import { phrase } from '@waybill/domain';
import type { FormController } from '@waybill/form-engine';
import { h } from '../view/dom';
import type { BuiltStep, FollowSnapshot } from './view-part';

export { default as css } from '../styles/languages.css?inline';

/** A change of language builds the step anew, and the keyboard must stay where it was. */
const switching = new WeakSet<FormController>();

/** Where the form is the whole page, a reload or a copied link keeps the language. */
function keepInAddress(select: HTMLElement, language: string): void {
  if ((select.getRootNode() as ShadowRoot).host.getAttribute('mode') !== 'page') return;
  const address = new URL(location.href);
  address.searchParams.set('lang', language);
  history.replaceState(history.state, '', address);
}

export function extendStep({ element, form, controller }: BuiltStep): FollowSnapshot | undefined {
  const { languages, language = '' } = form;
  if (!languages) return undefined;
  const select = h(
    'select',
    { 'aria-label': phrase(form, 'language') },
    ...languages.map(({ tag, name }) => h('option', { value: tag, lang: tag }, name)),
  );
  // The form would take it for the beginning of an answer.
  select.addEventListener('input', (event) => event.stopPropagation());
  select.addEventListener('change', () => {
    switching.add(controller);
    keepInAddress(select, select.value);
    controller.setLanguage(select.value);
  });
  select.addEventListener('focusout', ({ relatedTarget }) => {
    // Not when the step is being replaced, which hands the focus to the card around it.
    if (element.contains(relatedTarget as Node | null)) switching.delete(controller);
  });
  element.prepend(h('div', { class: 'languages', part: 'languages' }, select));
  if (switching.delete(controller)) queueMicrotask(() => select.focus());
  return ({ status }) => {
    // Also takes back a choice whose form did not load.
    select.value = language;
    select.disabled = status === 'sending';
  };
}
