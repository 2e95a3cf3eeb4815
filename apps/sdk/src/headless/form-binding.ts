import { answerOf, phrase, type PublicField } from '@waybill/domain';
import {
  createFormController,
  type FormController,
  type FormOptions,
  type FormSnapshot,
} from '@waybill/form-engine';
import { hostedPageUrl } from './addresses';
import { AfterClick } from './after-click';
import { formView } from './form-view';
import { Page } from './page';
import type { Spelling } from './props';
import { SteadyIdentity } from './steady-identity';
import type { FormView } from './view-types';

/** Joins the engine to a page's own elements, for one form. A framework adds only its rendering and its life cycle. */
export class FormBinding<Names extends Spelling> {
  /** What a server renders, and so what hydration must begin with. */
  readonly firstView: FormView<Names>;
  private view: FormView<Names>;
  private readonly controller: FormController;
  private readonly page: Page;
  private readonly afterClick = new AfterClick();
  private readonly listeners = new Set<() => void>();
  private readonly identity: SteadyIdentity;
  /** What the first view was made from, until the form starts. */
  private unstarted: FormSnapshot | undefined;
  private isStartingAgain = false;
  private followedFocus: FormSnapshot['focus'];
  /** The question that stopped the form, though the page does not show it. */
  private missing: PublicField | undefined;

  constructor(
    id: string,
    private options: FormOptions,
    private readonly names: Names,
  ) {
    const { server, form, initial, language, tracking } = options;
    const latest = () => this.options;
    this.page = new Page(`${id}-${encodeURIComponent(form)}`);
    this.identity = new SteadyIdentity(options.identity);
    this.controller = createFormController({
      server,
      form,
      initial,
      language,
      tracking,
      identity: this.identity.value,
      get prefill() {
        return latest().prefill;
      },
      onReady: (event) => latest().onReady?.(event),
      onStart: (event) => latest().onStart?.(event),
      onStep: (event) => latest().onStep?.(event),
      onPartial: (event) => latest().onPartial?.(event),
      onComplete: (event) => latest().onComplete?.(event),
      onError: (event) => latest().onError?.(event),
    });
    this.unstarted = this.controller.getSnapshot();
    this.view = this.firstView = this.makeView();
    // Already now, because hydrating the inputs may put the server's values back.
    if (typeof document !== 'undefined') this.takeEarlyValues(this.unstarted);
  }

  readonly getView = (): FormView<Names> => this.view;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Follows all but `server`, `form` and `initial`, which take a new binding. */
  setOptions(options: FormOptions): void {
    // A language that the respondent chose stays until the page names another.
    if (options.language !== this.options.language) this.controller.setLanguage(options.language);
    this.controller.setTracking(options.tracking);
    this.options = options;
    this.identity.follow(options.identity, this.controller.setIdentity);
  }

  /** Call it in a browser, once the first view is in the page. Gives the function that stops it. */
  start(): () => void {
    const { controller, unstarted } = this;
    this.unstarted = undefined;
    if (unstarted) this.takeEarlyValues(unstarted);
    const unsubscribe = controller.subscribe(() => this.follow());
    const stopListening = this.afterClick.listen();
    controller.start();
    if (unstarted) this.takeEarlyFiles(unstarted);
    this.publish();
    return () => {
      unsubscribe();
      stopListening();
      controller.stop();
    };
  }

  /** Call it once a view is in the page. */
  rendered(view: FormView<Names>): void {
    const { focus, status } = view;
    if (view !== this.view) return;
    if (this.isStartingAgain && status !== 'loading') {
      this.isStartingAgain = false;
      this.page.focusHeading();
    }
    if (focus === this.followedFocus) return;
    this.followedFocus = focus;
    if (focus?.to === 'heading') this.page.focusHeading();
    if (focus?.to !== 'field') return;
    if (this.page.shows(focus.key)) return this.page.focusField(focus.key);
    console.error(
      `Waybill: the form stopped at the question "${focus.key}", which this page does not render.`,
    );
    this.missing = this.fieldOf(focus.key);
    this.publish();
  }

  /** What the respondent entered in the server's HTML, before the page's scripts ran. */
  private takeEarlyValues(first: FormSnapshot): void {
    for (const [key, value] of this.page.changesSince(first)) this.controller.setValue(key, value);
  }

  private takeEarlyFiles({ step }: FormSnapshot): void {
    for (const { key } of step?.fields ?? []) {
      const [input] = this.page.inputsOf(key);
      if (!input?.files?.length) continue;
      this.controller.addFiles(key, [...input.files]);
      input.value = '';
    }
  }

  private follow(): void {
    const { status, focus } = this.controller.getSnapshot();
    const { page } = this;
    if (focus !== this.followedFocus) this.missing = undefined;
    // The control that has the focus is about to be disabled, and would drop it.
    if (status === 'sending' && page.find('form')?.contains(page.focused)) page.find('submit')?.focus();
    this.publish();
  }

  private publish(): void {
    this.view = this.makeView();
    for (const listener of this.listeners) listener();
  }

  private makeView(): FormView<Names> {
    const snapshot = this.controller.getSnapshot();
    return formView({
      snapshot: { ...snapshot, notice: snapshot.notice || this.missingNotice(snapshot) },
      actions: this.controller,
      leave: (key) => this.afterClick.run(() => this.fieldOf(key) && this.controller.touch(key)),
      startAgain: () => {
        this.isStartingAgain = true;
        this.controller.restart();
      },
      page: this.page,
      names: this.names,
      phrase: (name, values) => phrase(snapshot.form ?? {}, name, values),
    });
  }

  /** Names the question and the way round it, in the form's own words. */
  private missingNotice({ form, errors }: FormSnapshot): string {
    const error = this.missing && answerOf(errors, this.missing.key);
    if (!form || !error) return '';
    // The hosted page has no identity to pass on.
    const remedy = form.requireIdentity
      ? phrase(form, 'outdated')
      : `${phrase(form, 'open')}: ${hostedPageUrl(this.options)}`;
    return `${this.missing?.label}: ${error} ${remedy}`;
  }

  private fieldOf(key: string): PublicField | undefined {
    return this.controller.getSnapshot().step?.fields.find((field) => field.key === key);
  }
}
