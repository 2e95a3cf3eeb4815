import { viewPhrase, type Field, type FormDefinition } from '@waybill/domain';
import type { Control } from '../controls/control';
import { h, prose } from './dom';

/** One question with its label, help and error. */
export class FieldView {
  readonly element: HTMLElement;
  /** What assistive technology treats as the question: the input, or the group of choices. */
  readonly #described: HTMLElement;
  #error: HTMLElement | undefined;

  constructor(
    form: FormDefinition,
    readonly field: Field,
    private readonly id: string,
    readonly control: Control,
  ) {
    const { label, required, description } = field;
    const { element: input, role } = control;
    const help = prose('help', description, `${id}-help`);
    const isGroup = role === 'radiogroup' || role === 'group';
    const caption = h(
      'div',
      { class: 'caption' },
      h(
        isGroup ? 'span' : 'label',
        { id: `${id}-label`, for: !isGroup && id, class: 'label', part: 'label' },
        label,
      ),
      !required && h('span', { class: 'optional' }, viewPhrase(form, 'optional')),
    );
    const group = isGroup && {
      role,
      'aria-labelledby': `${id}-label`,
      'aria-required': role === 'radiogroup' && required && 'true',
    };
    const content =
      role === 'checkbox'
        ? [h('label', { class: 'consent' }, input, h('span', {}, label)), help]
        : [caption, help, input];
    // A click on its text would otherwise focus the card, and Tab would start again from the first question.
    this.element = h('div', { class: 'field', part: 'field', tabindex: -1, ...group }, ...content);
    this.#described = isGroup ? this.element : (input.querySelector('select') ?? input);
    this.setError(undefined);
  }

  get message(): string | undefined {
    return this.#error?.textContent;
  }

  /** An announced error is a new element, so a screen reader says it even when it has not changed. */
  setError(message: string | undefined, announce = false): void {
    const [id, element, described] = [this.id, this.element, this.#described];
    this.#error?.remove();
    this.#error = message
      ? h('p', { id: `${id}-error`, class: 'error', part: 'error', role: announce && 'alert' }, message)
      : undefined;
    if (this.#error) element.append(this.#error);
    element.classList.toggle('invalid', Boolean(message));
    const notes = [this.#error && `${id}-error`, this.field.description && `${id}-help`];
    described.setAttribute('aria-describedby', notes.filter(Boolean).join(' '));
    // A plain group cannot be invalid in ARIA; its checkboxes can.
    const targets = this.control.role === 'group' ? element.querySelectorAll('input') : [described];
    for (const target of targets) target.setAttribute('aria-invalid', String(Boolean(message)));
  }

  focus(): void {
    const find = (selector: string) => this.element.querySelector<HTMLElement>(selector);
    if (this.control.focus) this.control.focus();
    else (find('input:checked') ?? find('input, select, textarea'))?.focus();
    this.element.scrollIntoView({ block: 'nearest' });
  }
}
