import type { FormController, FormSnapshot } from '@waybill/form-engine';
import type { Frame } from './frame';
import { endingScreen, loadingScreen, unavailableScreen } from './screens';
import { StepView } from './step-view';

export interface StageHost {
  /** 1 where the form is the whole page. */
  headingLevel: number;
  startAgain(): void;
  /** What the ending on show has for its scheduler. */
  scheduler(): HTMLElement | undefined;
}

/** Keeps the frame showing what the controller's snapshot says. */
export class Stage {
  #shown: FormSnapshot | undefined;
  #view: StepView | undefined;

  constructor(
    private readonly frame: Frame,
    private readonly controller: FormController,
    private readonly host: StageHost,
  ) {}

  /** Something else has taken the frame, so the next render starts anew. */
  forget(): void {
    this.#shown = this.#view = undefined;
  }

  render(): void {
    const [frame, before] = [this.frame, this.#shown];
    const snapshot = (this.#shown = this.controller.getSnapshot());
    const { status, form, step, focus, run } = snapshot;
    const isSameStep = step && run === before?.run && step.index === before.step?.index;
    if (isSameStep && form?.steps === before.form?.steps) {
      this.#view?.update(snapshot);
    } else if (step || status !== before?.status || snapshot.notice !== before.notice) {
      const look = snapshot.appearance ?? form;
      if (look) frame.dress(look);
      // Saved answers can come back while someone types, who must be able to type on.
      const typingIn = step?.index === before?.step?.index ? this.#view?.focusedKey : undefined;
      this.#view = undefined;
      frame.show(this.#screenFor(snapshot));
      if (status !== 'loading' && (!before?.step || run !== before.run) && frame.awaitsFocus) frame.focus();
      if (typingIn) this.#pointAt(typingIn);
    }
    if (!before || !focus || focus === before.focus) return;
    if (focus.to === 'field') this.#pointAt(focus.key);
    else frame.focus();
  }

  #pointAt(key: string): void {
    this.#view?.pointAt(key);
  }

  #screenFor(snapshot: FormSnapshot): HTMLElement {
    const { controller, host } = this;
    const { status, form, step, ending, notice, appearance = {}, canRestart } = snapshot;
    if (status === 'unavailable')
      return unavailableScreen(appearance, notice, canRestart ? controller.restart : undefined);
    if (form && ending)
      return endingScreen(form, ending, host.headingLevel, host.startAgain, host.scheduler());
    if (!form || !step) return loadingScreen();
    this.#view = new StepView(form, snapshot, controller, host.headingLevel);
    return this.#view.element;
  }
}
