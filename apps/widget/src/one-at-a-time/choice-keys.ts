// Letters choose options, and digits a rating. They work only while the focus is in that question (WCAG 2.1.4), and
// choosing never moves on by itself (3.2.2).
import { h } from '../view/dom';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
/** Within this time, 1 and 0 are 10. */
const SECOND_DIGIT_MS = 900;

/** A keyboard without Latin letters, or whose digits need Shift, goes by the key's place. */
function characterOf({ key, code }: KeyboardEvent): string | undefined {
  return /^[a-z\d]$/i.test(key) ? key.toUpperCase() : /^(?:Key|Digit)(\w)$/.exec(code)?.[1];
}

export class ChoiceKeys {
  readonly hasLetters: boolean;
  readonly #inputs = new Map<string, HTMLInputElement>();
  #last = { typed: '', at: -Infinity };

  constructor(private readonly question: HTMLElement) {
    const options = [...question.querySelectorAll<HTMLInputElement>('.choices .choice > input[name]')].filter(
      ({ type }) => type === 'radio' || type === 'checkbox',
    );
    this.hasLetters = options.length > 0 && options.length <= LETTERS.length;
    for (const [index, input] of this.hasLetters ? options.entries() : []) {
      const letter = LETTERS.charAt(index);
      this.#inputs.set(letter, input);
      input.setAttribute('aria-keyshortcuts', letter);
      // Drawn by CSS, so that it is no part of the option's text.
      input.parentElement?.append(h('kbd', { part: 'key', 'aria-hidden': 'true', 'data-key': letter }));
    }
    for (const input of question.querySelectorAll<HTMLInputElement>('.scale input'))
      this.#inputs.set(input.value, input);
  }

  /** For a key that was pressed in the question, outside any text box. */
  press(event: KeyboardEvent, target: Element): void {
    if (event.key.startsWith('Arrow') && target === this.question) return this.#enterOptions(event);
    const character = characterOf(event);
    if (!character || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const joined = event.timeStamp - this.#last.at < SECOND_DIGIT_MS ? this.#last.typed + character : '';
    const typed = this.#inputs.has(joined) ? joined : character;
    const input = this.#inputs.get(typed);
    this.#last = { typed, at: event.timeStamp };
    if (!input) return;
    event.preventDefault();
    input.focus();
    input.click();
  }

  /** The focus begins on the question, from where an arrow leads to its options as Tab does. */
  #enterOptions(event: KeyboardEvent): void {
    const find = (selector: string) => this.question.querySelector<HTMLElement>(selector);
    const option = find('.choice :checked') ?? find('.choice input');
    if (!option) return;
    event.preventDefault();
    option.focus();
  }
}
