import { directionOf } from '@waybill/domain';
import type { LoadedForm } from '@waybill/form-engine';
import { partsOf } from '../parts/view-parts';
import css from '../styles/index.css?inline';
import { h } from './dom';
import { Keyboard } from './keyboard';
import { Popup } from './popup';
import { applyTheme, prefersDark } from './theme';

/** The element's shadow tree: styles, theme, and the card that screens appear in, inline or in a popup. */
export class Frame {
  readonly #root = h('div');
  readonly #card = h('div', { class: 'card', part: 'card', tabindex: -1 });
  readonly #keyboard = new Keyboard(this.#root);
  readonly #shadow: ShadowRoot;
  readonly #styles = new Set<string>();
  #popup: Popup | undefined;
  #madeTabStop = false;
  #form: Partial<LoadedForm> = {};

  constructor(
    private readonly host: HTMLElement,
    private readonly toggled: (isOpen: boolean) => void,
  ) {
    this.#shadow = host.attachShadow({ mode: 'open', delegatesFocus: true });
    this.#shadow.append(this.#root);
    this.addStyles(css);
    this.#root.addEventListener('slotchange', () => this.#offerTabStop());
  }

  /** The card is holding the focus for a screen that has not taken it yet. */
  get awaitsFocus(): boolean {
    return this.#shadow.activeElement === this.#card;
  }

  get isOnShow(): boolean {
    return this.#popup?.dialog.open ?? true;
  }

  mount(): void {
    this.#popup =
      this.host.getAttribute('mode') === 'popup'
        ? new Popup(this.#card, (isOpen) => {
            if (isOpen) this.focus();
            this.toggled(isOpen);
          })
        : undefined;
    this.#root.replaceChildren(...(this.#popup ? [this.#popup.launcher, this.#popup.dialog] : [this.#card]));
    this.#offerTabStop();
    this.#keyboard.start();
    prefersDark.addEventListener('change', this.#redress);
    this.dress({});
  }

  unmount(): void {
    this.#keyboard.stop();
    prefersDark.removeEventListener('change', this.#redress);
    this.close();
  }

  /** Takes on a form's theme, language and direction. */
  dress(form = this.#form): void {
    const [root, host] = [this.#root, this.host];
    this.#form = form;
    for (const part of partsOf(form)) this.addStyles(part.css);
    applyTheme(root, host, form.theme);
    root.dir = directionOf(form);
    if (form.language) root.lang = form.language;
    else root.removeAttribute('lang');
    this.#popup?.label(form, host.getAttribute('label'));
    if (host.getAttribute('mode') !== 'page') return;
    if (form.title) document.title = form.title;
    if (form.language) document.documentElement.lang = form.language;
  }

  show(screen: HTMLElement): void {
    const [card, host, form] = [this.#card, this.host, this.#form];
    // The focus would otherwise fall out of the form, along with the element that had it.
    if (card.contains(this.#shadow.activeElement)) card.focus({ preventScroll: true });
    card.className = 'card';
    card.replaceChildren(screen);
    for (const part of partsOf(form)) part.dressCard?.({ card, host, form });
  }

  /** Puts the focus, and the view, at the start of the current screen. */
  focus(): void {
    const start = this.#card.querySelector<HTMLElement>('[data-start]') ?? this.#card;
    start.focus({ preventScroll: true });
    start.scrollIntoView({ block: 'nearest' });
  }

  /** Puts the focus where the Tab key would, coming from the page. */
  enter(options?: FocusOptions): void {
    (this.#keyboard.entry() ?? this.#card).focus(options);
  }

  open(): void {
    this.#popup?.open();
  }

  close(): void {
    this.#popup?.dialog.close();
  }

  addStyles(text?: string): void {
    const [shadow, styles] = [this.#shadow, this.#styles];
    if (!text || styles.has(text)) return;
    styles.add(text);
    // An adopted sheet needs no exception in a Content Security Policy. Safari has them from 16.4.
    if (!shadow.adoptedStyleSheets) return shadow.append(h('style', {}, text));
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
  }

  /** Many focus traps cannot see into a shadow tree, and find the form only if the element has a `tabindex`. */
  #offerTabStop(): void {
    const { host } = this;
    if (host.hasAttribute('tabindex') && !this.#madeTabStop) return;
    // They do see a launcher that is the page's own.
    this.#madeTabStop = !this.#root.querySelector('slot')?.assignedElements().length;
    if (this.#madeTabStop) host.tabIndex = 0;
    else host.removeAttribute('tabindex');
  }

  readonly #redress = (): void => this.dress();
}
