import { LINK_DAYS, phrase } from '@waybill/domain';
import { typingAttributesOf, type ContinueLater } from '@waybill/form-engine';
import type { BuiltStep } from '../parts/view-part';
import { button, h } from '../view/dom';

/** Under a step's buttons: "Continue later", which opens on the address that the link is mailed to. */
export class LaterPanel {
  readonly #input = h('input', {
    ...typingAttributesOf({ key: 'email', type: 'email', label: '' }),
    spellcheck: 'false',
    id: 'later-address',
    class: 'box',
    part: 'input',
    'aria-describedby': 'later-help later-message',
  });
  readonly #send = h('button', { type: 'submit', class: 'secondary' });
  readonly #message = h('p', { id: 'later-message', role: 'status' });
  readonly #toggle: HTMLButtonElement;
  readonly #panel: HTMLFormElement;
  readonly #element: HTMLElement;

  constructor(private readonly step: BuiltStep) {
    const { form } = step;
    this.#toggle = button(
      { class: 'quiet', 'aria-expanded': 'false' },
      phrase(form, 'continueLater'),
      (event) => event.detail > 1 || this.#turn(),
    );
    // A form of its own, so that Enter sends the link and not the answers.
    this.#panel = h(
      'form',
      { class: 'later-panel', novalidate: true },
      h('label', { for: 'later-address', class: 'label', part: 'label' }, phrase(form, 'laterAddress')),
      h('p', { id: 'later-help', class: 'help' }, phrase(form, 'laterHelp', { days: LINK_DAYS })),
      h('div', { class: 'later-row' }, this.#input, this.#send),
      this.#message,
    );
    this.#element = h('div', { class: 'later', part: 'later' }, this.#toggle);
    step.element.append(this.#element);
    this.#input.addEventListener('input', () => this.#later?.setAddress(this.#input.value));
    this.#panel.addEventListener('submit', (event) => {
      event.preventDefault();
      event.stopPropagation();
      this.#submit();
    });
  }

  get #later(): ContinueLater | undefined {
    return this.step.controller.getSnapshot().later;
  }

  update(later: ContinueLater | undefined): void {
    this.#element.hidden = !later?.offered;
    if (!later) return;
    const { address, status, message } = later;
    if (this.#input.value !== address) this.#input.value = address;
    this.#input.setAttribute('aria-invalid', String(status === 'invalid'));
    const label = phrase(this.step.form, status === 'sending' ? 'sending' : 'laterSend');
    if (this.#send.textContent !== label) this.#send.textContent = label;
    this.#send.setAttribute('aria-disabled', String(status === 'sending'));
    if (this.#message.textContent !== message) this.#say(message);
    this.#message.className = status === 'invalid' || status === 'failed' ? 'error' : '';
  }

  #say(message: string): void {
    this.#message.textContent = message;
    // Someone who has gone back to the questions is not scrolled away from them.
    if (message && this.#panel.matches(':focus-within')) this.#panel.scrollIntoView({ block: 'nearest' });
  }

  #turn(): void {
    const opens = !this.#panel.isConnected;
    this.#toggle.setAttribute('aria-expanded', String(opens));
    if (!opens) return this.#panel.remove();
    this.#collect();
    this.#element.append(this.#panel);
    this.#input.focus();
    this.#panel.scrollIntoView({ block: 'nearest' });
  }

  /** Password managers change inputs without an event, and the step reads them all on any. */
  #collect(): void {
    this.step.element.dispatchEvent(new Event('input'));
  }

  #submit(): void {
    const typed = this.#input.value;
    this.#collect();
    if (typed !== this.#later?.address) this.#later?.setAddress(typed);
    this.#later?.sendLink();
    if (this.#later?.status === 'invalid') this.#input.focus();
  }
}
