import { phrase } from '@waybill/domain';
import type { ContinueLater } from '@waybill/form-engine';
import type { BuiltStep } from '../parts/view-part';
import { button, h } from '../view/dom';

/** The controllers whose popup a link has opened, so that it stays closed once the respondent closes it. */
const opened = new WeakSet<object>();

/** Above the questions: that saved answers are back, and the way to those that they replaced. */
export class LinkGreeting {
  readonly #words = h('p', { role: 'status' });
  readonly #switch: HTMLButtonElement;
  readonly #element: HTMLElement;

  constructor(private readonly step: BuiltStep) {
    const { element, form, controller } = step;
    this.#switch = button({ class: 'quiet' }, phrase(form, 'otherAnswers'), (event) => {
      if (event.detail <= 1) controller.getSnapshot().later?.switchAnswers?.();
    });
    this.#element = h('div', { class: 'greeting', part: 'greeting' }, this.#words, this.#switch);
    element.querySelector('.intro')?.after(this.#element);
  }

  update(later: ContinueLater | undefined): void {
    const { greeting = '', switchAnswers } = later ?? {};
    if (this.#words.textContent !== greeting) this.#words.textContent = greeting;
    this.#switch.hidden = !switchAnswers;
    this.#element.classList.toggle('said', Boolean(greeting || switchAnswers));
    // A step is put in the page only after its first update.
    if (later?.fromLink && !opened.has(this.step.controller)) queueMicrotask(() => this.#openPopup());
  }

  #openPopup(): void {
    const { element, controller } = this.step;
    if (!element.isConnected) return;
    opened.add(controller);
    ((element.getRootNode() as ShadowRoot).host as HTMLElement & { open(): void }).open();
  }
}
