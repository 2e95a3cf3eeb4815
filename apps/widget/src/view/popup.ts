import { viewPhrase, type FormDefinition } from '@waybill/domain';
import { button, h } from './dom';

/** A launcher and a modal dialog. The browser's own dialog traps focus, closes on Escape and gives focus back. */
export class Popup {
  readonly launcher: HTMLElement;
  readonly dialog = h('dialog', { part: 'dialog' });
  readonly #defaultLauncher = h('button', {
    type: 'button',
    class: 'primary',
    part: 'launcher',
    'aria-haspopup': 'dialog',
  });
  readonly #closeButton = button({ class: 'close', part: 'close' }, '', () => this.dialog.close());

  constructor(
    card: HTMLElement,
    private readonly toggled: (isOpen: boolean) => void,
  ) {
    const { dialog } = this;
    this.launcher = h('slot', { name: 'launcher' }, this.#defaultLauncher);
    this.launcher.addEventListener('click', () => this.open());
    dialog.append(this.#closeButton, card);
    dialog.addEventListener('close', () => {
      visualViewport?.removeEventListener('resize', this.#fit);
      toggled(false);
    });
    // The card fills the dialog, so a press on the dialog itself is on the backdrop or the scrollbar.
    dialog.addEventListener('pointerdown', ({ clientX: x, clientY: y }) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      if (x < left || x > right || y < top || y > bottom) dialog.close();
    });
  }

  open(): void {
    if (this.dialog.open) return;
    this.dialog.showModal();
    this.#fit();
    visualViewport?.addEventListener('resize', this.#fit);
    this.toggled(true);
  }

  label(form: Partial<FormDefinition>, launcherText: string | null): void {
    const text = launcherText || viewPhrase(form, 'open');
    this.#defaultLauncher.textContent = text;
    this.dialog.setAttribute('aria-label', form.title || text);
    this.#closeButton.setAttribute('aria-label', viewPhrase(form, 'close'));
  }

  /** A phone's keyboard covers the layout viewport without shrinking it. */
  readonly #fit = (): void => {
    if (!visualViewport) return;
    this.dialog.style.setProperty('--_visible', `${visualViewport.height * visualViewport.scale}px`);
  };
}
