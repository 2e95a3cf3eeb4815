import { phrase, type Field, type Phrase, type PhraseValues } from '@waybill/domain';
import type { FormSnapshot } from '@waybill/form-engine';
import type { BuiltStep } from '../parts/view-part';
import { h } from '../view/dom';
import { keepAboveKeyboard } from './keep-in-view';

/** What is on show. The opening screen has no fields, and the number 0. */
export interface Screen {
  fields: Field[];
  number: number;
  count: number;
  /** It is its step's first. */
  isFirst: boolean;
  canGoBack: boolean;
}

/** Rearranges a step's elements to show one screen of it. */
export class PagerView {
  readonly forward: HTMLButtonElement;
  readonly #back: HTMLButtonElement;
  readonly #fields: HTMLElement;
  readonly #actions: HTMLElement;
  readonly #introduction: HTMLElement | null;
  /** Within a step it is said as it changes. A new step is a new group, whose name is said. */
  readonly #count = h('span', { id: 'progress', role: 'status' });
  readonly #bar = h('span', { class: 'bar' });
  readonly #progress = h('div', { class: 'progress', part: 'progress' }, this.#count, this.#bar);
  readonly #heading = h('div', { class: 'step-heading' });

  constructor(private readonly step: BuiltStep) {
    const { element } = step;
    const find = <Found extends HTMLElement>(selector: string) => element.querySelector(selector) as Found;
    const [intro, stepProgress] = [find('.intro'), find('.progress')];
    this.forward = find('.actions > .primary');
    this.#back = find('.actions > .secondary');
    this.#fields = find('.fields');
    this.#actions = find('.actions');
    this.#introduction = step.form.description ? find('.intro > .lead') : null;

    this.#heading.append(...intro.querySelectorAll('.progress ~ :is(.step-title, .lead)'));
    stepProgress.replaceWith(this.#progress);
    intro.after(this.#heading);
    for (const name of ['data-start', 'role', 'aria-labelledby']) intro.removeAttribute(name);
    this.#fields.setAttribute('role', 'group');
    this.#fields.setAttribute('aria-labelledby', 'step-title progress');
    this.#heading.querySelector('.lead')?.setAttribute('id', 'step-description');
    this.#fields.setAttribute('aria-describedby', 'step-description');
    this.#introduction?.setAttribute('id', 'introduction');
    this.#actions.classList.add('paged');
    this.forward.after(
      h('span', { class: 'hint', part: 'hint', 'aria-hidden': 'true' }, this.#say('pressEnter')),
    );
    keepAboveKeyboard(element, this.#actions);
  }

  /** Adds a line about the keyboard under a question. */
  hint(question: HTMLElement, name: 'newLine' | 'chooseByKey'): void {
    // A screen reader is told of the letters, which others can see.
    const className = name === 'newLine' ? 'hint' : 'hint unseen-hint';
    question.append(h('p', { class: className, part: 'hint' }, this.#say(name)));
  }

  show({ fields, number, count, isFirst, canGoBack }: Screen, { status }: FormSnapshot): void {
    const { element, rows } = this.step;
    const isOpening = number === 0;
    const isLast = number === count;
    element.classList.toggle('opening', isOpening);
    for (const [field, row] of rows) row.hidden = !fields.includes(field);
    this.#fields.hidden = this.#heading.hidden = isOpening;
    for (const description of this.#heading.querySelectorAll<HTMLElement>('.lead'))
      description.hidden = !isFirst;
    if (this.#introduction) this.#introduction.hidden = !isOpening;
    if (isOpening) this.forward.setAttribute('aria-describedby', 'introduction');
    else this.forward.removeAttribute('aria-describedby');

    this.#progress.hidden = isOpening || count === 1;
    const progress = this.#progress.hidden ? '' : this.#say('questionProgress', { number, count });
    if (this.#count.textContent !== progress) this.#count.textContent = progress;
    this.#bar.style.setProperty('--_done', `${(100 * number) / count}%`);

    this.#back.hidden = !canGoBack;
    // The step is passed as soon as its files have arrived, whichever question is on show by then.
    this.#back.disabled ||= status === 'waiting';
    const label = this.#say(isOpening ? 'start' : isLast ? 'submit' : 'next');
    if (status !== 'sending' && status !== 'waiting' && this.forward.textContent !== label)
      this.forward.textContent = label;
    for (const input of this.#fields.querySelectorAll('input.box'))
      input.setAttribute('enterkeyhint', isLast ? 'send' : 'next');

    element.querySelector('[data-start]')?.removeAttribute('data-start');
    this.#startOf(fields).setAttribute('data-start', '');
  }

  focus(): void {
    const start = this.step.element.querySelector<HTMLElement>('[data-start]');
    start?.focus({ preventScroll: true });
    this.#fields.scrollIntoView({ block: 'nearest' });
    start?.scrollIntoView({ block: 'nearest' });
  }

  /** The screen drifts in from the side that it was on. */
  enter(direction: number): void {
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const from = { opacity: 0, transform: `translateY(${18 * direction}px)`, offset: 0 };
    for (const moved of [this.#heading, this.#fields, this.#actions])
      moved.animate([from], { duration: 280, easing: 'cubic-bezier(0.2, 0.7, 0.3, 1)' });
  }

  /** Where the focus goes: the first control, unless a text comes before it, which a screen reader would then miss. */
  #startOf(fields: Field[]): HTMLElement {
    const { rows, questions } = this.step;
    const question = questions.find(({ field }) => fields.includes(field))?.element;
    const text = fields[0] && rows.get(fields[0]);
    if (text && text !== question) {
      text.tabIndex = -1;
      return text;
    }
    // On the first option, the focus would look like an answer.
    if (question?.querySelector('.choice')) return question;
    return (
      question?.querySelector('input:not([type=file]), select, textarea, .drop .secondary') ?? this.forward
    );
  }

  #say(name: Phrase, values?: PhraseValues): string {
    return phrase(this.step.form, name, values);
  }
}
