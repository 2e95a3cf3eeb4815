const EVENTS = ['keydown', 'keypress', 'keyup', 'copy', 'cut', 'paste'];

/** A paste or a key is stopped before it reaches the form, so the form is told of it by these events. */
export const PASTED = 'pasted';
export const KEYED = 'keyed';

const EDITING_KEYS =
  /^(?:Arrow\w+|Home|End|Page\w+|Backspace|Delete|Insert|Enter|Dead|Process|Unidentified)$/;
/** Select all, copy, paste, cut, redo and undo. */
const EDITING_SHORTCUTS = /^[acvxyz]$/i;

function isEditing({ key = '', code, ctrlKey, metaKey, altKey, isComposing }: KeyboardEvent): boolean {
  if (isComposing || EDITING_KEYS.test(key)) return true;
  if ([...key].length !== 1) return false;
  // Windows reports AltGr, which types the @ of many layouts, as Ctrl and Alt.
  if (!metaKey && (!ctrlKey || altKey)) return true;
  // On a layout without Latin letters, a shortcut goes by the key's place.
  return EDITING_SHORTCUTS.test(/[ -~]/.test(key) ? key : code.replace('Key', ''));
}

function isSameRadioGroup(one: Element, other: Element): boolean {
  return one.matches('[type=radio]') && one.getAttribute('name') === other.getAttribute('name');
}

/**
 * Keeps the form's own keys from the page. To the page the whole form is one element and no input, so its
 * shortcuts would take the keys that edit, and its focus trap would take the first Tab for the last.
 */
export class Keyboard {
  #backwards = false;

  constructor(private readonly root: HTMLElement) {
    // The window cannot see the form where the page has put it in a closed shadow tree.
    for (const type of EVENTS) root.addEventListener(type, this.#hear);
  }

  /** Capturing at the window comes before the page's listeners. It leaves what the key does as it is. */
  start(): void {
    for (const type of EVENTS) addEventListener(type, this.#hear, true);
  }

  stop(): void {
    for (const type of EVENTS) removeEventListener(type, this.#hear, true);
  }

  /** The first stop, or the last while Shift+Tab is down. */
  entry(): HTMLElement | undefined {
    return this.#tabStops().at(this.#backwards ? -1 : 0);
  }

  readonly #hear = (event: Event): void => {
    const key = event instanceof KeyboardEvent ? event : undefined;
    this.#backwards = key?.type === 'keydown' && key.key === 'Tab' && key.shiftKey;
    const path = event.composedPath();
    const target = path[0] as Element;
    if (event.type === 'paste') this.#tell(PASTED, event);
    // A launcher in the slot is the page's own button.
    if (!path.includes(this.root) || !this.root.contains(target)) return;
    if (key && !isEditing(key) && !(key.key === 'Tab' && this.#tabStaysInside(target, key.shiftKey))) return;
    event.stopPropagation();
    if (event.type === 'keydown') this.#tell(KEYED, event);
  };

  #tell(type: string, detail: Event): void {
    this.root.querySelector('form')?.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #tabStaysInside(from: Element, backwards: boolean): boolean {
    if (from.closest('dialog')) return true;
    const side = backwards ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
    return this.#tabStops().some(
      (stop) => from.compareDocumentPosition(stop) & side && !isSameRadioGroup(from, stop),
    );
  }

  #tabStops(): HTMLElement[] {
    const controls = [
      ...this.root.querySelectorAll<HTMLElement>('a, button, iframe, input, select, textarea'),
    ];
    const ticked = controls.filter((control) => control.matches(':checked'));
    return controls.filter(
      (control) =>
        !control.matches(':disabled') &&
        control.getClientRects().length > 0 &&
        !ticked.some((other) => other !== control && isSameRadioGroup(other, control)),
    );
  }
}
