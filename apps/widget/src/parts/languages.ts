import { answerFields, coreOf, hasOptions, phrase } from '@waybill/domain';
import { readStored, writeStored, type FormController } from '@waybill/form-engine';
import { h } from '../view/dom';
import type { BuiltStep, FollowSnapshot } from './view-part';

export { default as css } from '../styles/languages.css?inline';

type Form = BuiltStep['form'];

/** A change of language builds the step anew, and the keyboard must stay where it was. */
const switching = new WeakSet<FormController>();
const seen = new WeakSet<FormController>();

/** A choice holds in this tab for as long as the page's address asks for nothing else. */
interface Choice {
  language: string;
  asked: string | null;
}

const storageKey = ({ id }: Form) => `waybill:${id}:language`;
const askedByAddress = () => new URLSearchParams(location.search).get('lang');
const hostOf = (element: HTMLElement) => (element.getRootNode() as Partial<ShadowRoot>).host;

/** `?budget=25.000` or an option's label means something else under another `?lang=`. */
function dependsOnLanguage(form: Form, query: URLSearchParams): boolean {
  return answerFields(form).some((field) => {
    const isPlain = (text: string) =>
      /^[\d-]*$/.test(text) || field.options?.some(({ value }) => value === text);
    const { kind } = coreOf(field);
    const isRead = kind === 'number' || kind === 'date' || hasOptions(field);
    return isRead && !query.getAll(field.prefill || field.key).every(isPlain);
  });
}

/** A reload keeps the language, and so does a copied link where the form is the whole page. */
function keepChoice({ element, form }: BuiltStep, language: string): void {
  const address = new URL(location.href);
  if (hostOf(element)?.getAttribute('mode') === 'page' && !dependsOnLanguage(form, address.searchParams)) {
    address.searchParams.set('lang', language);
    history.replaceState(history.state, '', address);
  }
  writeStored(storageKey(form), { language, asked: askedByAddress() } satisfies Choice);
}

function restoreChoice({ element, form, controller }: BuiltStep): void {
  const choice = readStored<Choice>(storageKey(form));
  if (!choice || choice.asked !== askedByAddress() || choice.language === form.language) return;
  if (!hostOf(element)?.matches('[lang]:not([mode=page])')) controller.setLanguage(choice.language);
}

export function extendStep(step: BuiltStep): FollowSnapshot | undefined {
  const { element, form, controller } = step;
  const { languages, language = '' } = form;
  if (!languages) return undefined;
  // The step is not in the page yet.
  if (!seen.has(controller)) queueMicrotask(() => restoreChoice(step));
  seen.add(controller);
  const select = h(
    'select',
    { 'aria-label': phrase(form, 'language') },
    ...languages.map(({ tag, name }) => h('option', { value: tag, lang: tag }, name)),
  );
  // The form would take it for the beginning of an answer.
  select.addEventListener('input', (event) => event.stopPropagation());
  select.addEventListener('change', () => {
    switching.add(controller);
    keepChoice(step, select.value);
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
