import { answerOf, isHidden, viewPhrase, type Field } from '@waybill/domain';
import { isSame, type FormController, type FormSnapshot, type LoadedForm } from '@waybill/form-engine';
import { CONTROLS } from '../controls/registry';
import { partsOf } from '../parts/view-parts';
import type { BuiltStep, FollowSnapshot } from '../parts/view-part';
import { button, h, heading, prose } from './dom';
import { FieldView } from './field-view';

/** The current step. It is built once and then adjusted, so typing never loses focus or selection. */
export class StepView {
  readonly element: HTMLFormElement;
  readonly #questions: FieldView[] = [];
  readonly #rows = new Map<Field, HTMLElement>();
  readonly #fieldset = h('fieldset', { class: 'fields', role: 'none' });
  readonly #progressText = h('span', { id: 'progress' });
  readonly #progressBar = h('span', { class: 'bar' });
  readonly #progress = h(
    'div',
    { class: 'progress', part: 'progress' },
    this.#progressText,
    this.#progressBar,
  );
  readonly #notice = h('p', { class: 'notice', part: 'notice', role: 'alert' });
  readonly #forwardButton = h('button', { type: 'submit', class: 'primary', part: 'button' });
  readonly #backButton: HTMLButtonElement;
  readonly #followers: FollowSnapshot[];
  /** Never displayed, so that people, screen readers and autofill all pass it by. */
  readonly #trap = h('input', { name: 'reply_note', tabindex: -1, autocomplete: 'off' });

  constructor(
    private readonly form: LoadedForm,
    snapshot: FormSnapshot,
    private readonly controller: FormController,
    headingLevel: number,
  ) {
    const step = form.steps[snapshot.step?.index ?? 0];
    for (const [position, field] of (step?.fields ?? []).entries()) {
      const createControl = CONTROLS[field.type];
      if (createControl) {
        const id = `field-${position}`;
        const value = answerOf(snapshot.values, field.key);
        const control = createControl({ form, field, id, value, controller });
        const question = new FieldView(form, field, id, control);
        this.#questions.push(question);
        this.#rows.set(field, question.element);
      } else if (!isHidden(field)) {
        this.#rows.set(
          field,
          h('div', { part: 'text' }, prose('text', field.label), prose('help', field.description)),
        );
      }
    }
    this.#fieldset.append(...this.#rows.values());
    this.#backButton = button({ class: 'secondary', part: 'back' }, viewPhrase(form, 'back'), () =>
      built.back(),
    );

    const stepLevel = form.title ? headingLevel + 1 : headingLevel;
    this.element = h(
      'form',
      { novalidate: true, 'aria-labelledby': form.title ? 'title' : undefined },
      h(
        'div',
        {
          class: 'intro',
          tabindex: -1,
          'data-start': true,
          role: 'group',
          'aria-labelledby': 'step-title progress',
        },
        form.title && heading(headingLevel, { id: 'title', class: 'title', part: 'title' }, form.title),
        prose('lead', form.description),
        this.#progress,
        step?.title &&
          heading(stepLevel, { id: 'step-title', class: 'step-title', part: 'step-title' }, step.title),
        prose('lead', step?.description),
      ),
      this.#fieldset,
      h('div', { hidden: true }, this.#trap),
      this.#notice,
      h('div', { class: 'actions' }, this.#forwardButton, this.#backButton),
    );
    const { next, back } = controller;
    const built = {
      element: this.element,
      form,
      controller,
      questions: this.#questions,
      rows: this.#rows,
      next,
      back,
    };
    this.#listen(built);
    this.#followers = partsOf(form).flatMap((part) => part.extendStep?.(built) ?? []);
    this.update(snapshot);
  }

  get focusedKey(): string | undefined {
    return this.#questions.find(({ element }) => element.matches(':focus-within'))?.field.key;
  }

  update(snapshot: FormSnapshot): void {
    const { status, step, errors, files, notice } = snapshot;
    const [form, forwardButton] = [this.form, this.#forwardButton];
    const { position = 1, count = 1, fields = [] } = step ?? {};
    const [busy, waiting] = [status === 'sending', status === 'waiting'];
    const wasBusy = this.#fieldset.disabled;
    // Edits made now would not be in the request. The button stays focusable, and takes the focus.
    if (busy && this.#fieldset.matches(':focus-within')) forwardButton.focus();
    this.#fieldset.disabled = this.#backButton.disabled = busy;
    for (const [field, row] of this.#rows) row.hidden = !fields.includes(field);
    for (const question of this.#questions) {
      const { key } = question.field;
      const message = answerOf(errors, key);
      question.control.showFiles?.(answerOf(files, key) ?? []);
      if (message !== question.message) question.setError(message);
    }
    if (this.#notice.textContent !== notice) this.#showNotice(notice, wasBusy);

    this.#progress.hidden = count === 1;
    this.#progressText.textContent =
      count === 1 ? '' : viewPhrase(form, 'progress', { step: position, steps: count });
    this.#progressBar.style.setProperty('--_done', `${(100 * position) / count}%`);
    this.#backButton.hidden = position === 1;
    const action = position < count ? 'next' : 'submit';
    const label = viewPhrase(form, busy ? 'sending' : waiting ? 'uploading' : action);
    if (forwardButton.textContent !== label) forwardButton.textContent = label;
    for (const name of ['aria-disabled', 'aria-busy'])
      forwardButton.setAttribute(name, String(busy || waiting));
    for (const follow of this.#followers) follow(snapshot);
  }

  /** Says a question's error aloud, and takes the respondent there. */
  pointAt(key: string): void {
    const question = this.#questions.find(({ field }) => field.key === key);
    question?.setError(question.message, true);
    question?.focus();
  }

  /** The reply to Submit is given by the button. The rest is said above the questions, before anybody types in vain. */
  #showNotice(text: string, isReply: boolean): void {
    const [notice, fieldset] = [this.#notice, this.#fieldset];
    const place = isReply ? this.#forwardButton.parentElement : fieldset;
    if (notice.nextSibling !== place) place?.before(notice);
    notice.textContent = text;
  }

  #listen(built: BuiltStep): void {
    this.element.addEventListener('input', () => this.#collect());
    this.element.addEventListener('submit', (event) => {
      event.preventDefault();
      // Password managers and half-entered dates change a control without an input event.
      this.#collect();
      built.next();
    });
    // The second half of a double click on "Next" must not also pass the step that follows.
    this.#forwardButton.addEventListener('click', (event) => event.detail > 1 && event.preventDefault());
  }

  #collect(): void {
    const [controller, trap] = [this.controller, this.#trap];
    const { values } = controller.getSnapshot();
    for (const { field, control } of this.#questions) {
      const [entered, known] = [control.read?.(), answerOf(values, field.key)];
      const isUntouched = known === undefined && (!entered || isSame(entered, []));
      if (entered !== undefined && !isUntouched && !isSame(entered, known))
        controller.setValue(field.key, entered);
    }
    if (trap.value) controller.setHoneypot(trap.value);
  }
}
