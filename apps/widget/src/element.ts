import { enginePhrase, type Ending, type FormDefinition } from '@waybill/domain';
import {
  createEngine,
  readStored,
  type FormController,
  type Identity,
  type Tracking,
} from '@waybill/form-engine';
import { bookingsKey } from './booking/bookings-key';
import type { SchedulerView } from './booking/scheduler-view';
import type { Emit } from './events';
import { linkedIdentity } from './linked-identity';
import { upgradeSavedProgress } from './old-progress';
import { addPartServer, importPart } from './parts/import-part';
import { loadViewParts, viewParts } from './parts/view-parts';
import type { Preview } from './parts/preview';
import { prefillQuery } from './prefill-query';
import { refreshScript, serverUrl } from './server-url';
import { Frame } from './view/frame';
import { loadingScreen, unavailableScreen } from './view/screens';
import { Stage } from './view/stage';

/** What the element shows while its attributes stay the same. */
interface Source {
  formId: string;
  mode: string | null;
  server: string | null;
}

/** `<waybill-form>`: the ready-made view of the form engine, for a published form or a `preview`. */
export class WaybillForm extends HTMLElement {
  static readonly observedAttributes = ['form', 'mode', 'label', 'server', 'identity', 'lang', 'tracking'];
  /** The build has every part loaded through this. */
  static readonly importPart = importPart;

  readonly #frame: Frame;
  #identity: Identity | undefined;
  #preview: FormDefinition | undefined;
  #previewStep: number | undefined;
  #previewEnding: Partial<Ending> | undefined;
  #source: Source | undefined;
  #engine: FormController | undefined;
  #previewer: Preview | undefined;
  /** A popup was closed on its ending, so it opens on a new response. */
  #dismissed = false;
  #scheduler: SchedulerView | undefined;
  #opened: (() => void) | undefined;

  constructor() {
    super();
    this.#frame = new Frame(this, (isOpen) => {
      // A popup that is closed before the meeting is booked opens at the scheduler again.
      const done = this.#finished && (!this.#scheduler || this.#scheduler.standing !== undefined);
      if (isOpen && this.#dismissed && done) this.#startAgain();
      this.#dismissed = !isOpen && done;
      if (isOpen) this.#opened?.();
      this.#emit(isOpen ? 'open' : 'close', {});
    });
  }

  /** A signed token, or a function that is asked for one before each send. */
  get identity(): Identity | undefined {
    return this.#identity;
  }

  set identity(identity: Identity | null | undefined) {
    this.#identity = identity ?? undefined;
    this.#engine?.setIdentity(identity);
  }

  /** A whole definition to show in place of a published form, with no network and no storage. */
  get preview(): FormDefinition | undefined {
    return this.#preview;
  }

  set preview(definition: FormDefinition | null | undefined) {
    // Copied through JSON, which also reads a framework's reactive proxy.
    this.#preview = definition ? (JSON.parse(JSON.stringify(definition)) as FormDefinition) : undefined;
    if (this.#preview && this.#previewer) this.#previewer.show(this.#preview);
    else this.#restart();
  }

  /** Jumps the preview to a step, counted from 0, even one that logic hides. */
  get previewStep(): number | undefined {
    return this.#previewStep;
  }

  set previewStep(index: number | null | undefined) {
    this.#previewStep = index ?? undefined;
    if (typeof index === 'number') this.#previewer?.goTo(index);
  }

  /** Shows this ending in place of the preview's steps, without taking the focus. */
  get previewEnding(): Partial<Ending> | undefined {
    return this.#previewEnding;
  }

  set previewEnding(ending: Partial<Ending> | null | undefined) {
    if (!ending && !this.#previewEnding) return;
    this.#previewEnding = ending ? { ...ending } : undefined;
    this.#previewer?.goTo();
  }

  open(): void {
    this.#frame.open();
  }

  close(): void {
    this.#frame.close();
  }

  /** Enters the form, as a page's focus trap asks when it wraps around. */
  override focus(options?: FocusOptions): void {
    this.#frame.enter(options);
  }

  connectedCallback(): void {
    // A property that was set before the script loaded hides the accessor of the same name.
    for (const name of ['identity', 'previewStep', 'previewEnding', 'preview'] as const) {
      if (!Object.hasOwn(this, name)) continue;
      const value = this[name];
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (!this.#source) this.#restart();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then, with its answers.
    queueMicrotask(() => this.isConnected || this.#stop());
  }

  attributeChangedCallback(name: string, _before: string | null, value: string | null): void {
    // Not through the accessor, which a property that was set before the script loaded still hides.
    if (name === 'identity') return void Reflect.set(WaybillForm.prototype, name, value, this);
    if (!this.#source) return;
    const { formId, mode, server } = this.#source;
    const same =
      formId === this.#formId && mode === this.getAttribute('mode') && server === this.getAttribute('server');
    if (!same) return this.#restart();
    this.#frame.dress();
    if (name === 'lang' && !this.#preview) this.#engine?.setLanguage(value);
    this.#engine?.setTracking(this.#tracking);
  }

  get #formId(): string {
    return this.getAttribute('form')?.trim() ?? '';
  }

  get #tracking(): Tracking[] {
    return (this.getAttribute('tracking')
      ?.toLowerCase()
      .match(/[^\s,]+/g) ?? []) as Tracking[];
  }

  get #finished(): boolean {
    return this.#engine?.getSnapshot().status === 'done';
  }

  readonly #emit: Emit = (name, detail) =>
    this.dispatchEvent(
      new CustomEvent(`waybill:${name}`, {
        detail: { formId: this.#formId, ...detail },
        bubbles: true,
        composed: true,
        cancelable: name === 'complete' || name === 'booking',
      }),
    );

  /** A link that differs only after its # does not load the page again. */
  readonly #followLink = (): void => {
    const token = linkedIdentity();
    if (token !== undefined) this.identity = token;
  };

  #stop(): void {
    removeEventListener('popstate', this.#followLink);
    this.#engine?.stop();
    this.#dropScheduler();
    this.#frame.unmount();
    this.#source = this.#engine = this.#previewer = undefined;
    this.#dismissed = false;
  }

  #restart(): void {
    this.#stop();
    if (!this.isConnected) return;
    this.#source = {
      formId: this.#formId,
      mode: this.getAttribute('mode'),
      server: this.getAttribute('server'),
    };
    this.#frame.mount();
    this.#run(this.#source);
  }

  #run(source: Source): void {
    const { formId, mode, server } = source;
    const preview = this.#preview;
    if (!preview && !formId) return this.#frame.show(unavailableScreen({}, enginePhrase({}, 'notFound')));
    if (!preview && mode === 'page') {
      addEventListener('popstate', this.#followLink);
      this.#followLink();
    }
    const address = { server: serverUrl(server), form: preview ? 'preview' : formId };
    addPartServer(address.server);
    const failed = () => source === this.#source && this.#failPreview(source);
    if (preview) {
      this.#frame.show(loadingScreen());
      if (!viewParts.preview)
        return void loadViewParts(['preview'])?.then(
          () => source === this.#source && this.#run(source),
          failed,
        );
      this.#previewer = new viewParts.preview.Preview(this, this.#frame, failed);
    }
    const engine = createEngine(
      {
        ...address,
        identity: this.#identity,
        language: this.getAttribute('lang'),
        tracking: this.#tracking,
        onReady: (detail) => this.#emit('ready', detail),
        onStart: (detail) => this.#emit('start', detail),
        onStep: (detail) => this.#emit('step', detail),
        onPartial: (detail) => this.#emit('partial', detail),
        onComplete: (detail) => this.#emit('complete', detail),
        onError: (detail) => {
          // The form has loaded, and has a type of field that this script does not know.
          if (detail.status === 200 && !preview) refreshScript(address.server);
          this.#emit('error', detail);
        },
      },
      {
        preview: this.#previewer?.serve,
        prepare: ({ features }) => loadViewParts(features),
        shown: mode === 'popup' ? new Promise<void>((opened) => (this.#opened = opened)) : undefined,
        query: () => prefillQuery(preview ? '' : location.search, this.getAttribute('prefill') ?? ''),
        end: (form, result, redirect) => {
          this.#previewStep = undefined;
          const view = viewParts.booking?.offerBooking(address, form, result, this.#emit, () => {
            if (view === this.#scheduler) redirect();
          });
          this.#scheduler = view;
          return this.#frame.isOnShow;
        },
      },
    );
    this.#engine = engine;
    this.#show(engine, mode === 'page' ? 1 : 2);
    if (preview) return this.#previewer?.show(preview);
    upgradeSavedProgress(formId);
    engine.start();
    if (readStored<unknown[]>(bookingsKey(address))?.length)
      void Promise.resolve(loadViewParts(['booking'])).then(
        () => viewParts.booking?.resumeBookingReports(address),
        console.warn,
      );
  }

  /** Code that the preview needs did not load. */
  #failPreview(source: Source): void {
    this.#engine = this.#previewer = undefined;
    this.#frame.show(unavailableScreen({}, enginePhrase({}, 'loadFailed'), () => this.#run(source)));
    this.#emit('error', { during: 'load', status: 0, retrying: false });
  }

  #show(engine: FormController, headingLevel: number): void {
    const stage = new Stage(this.#frame, engine, {
      headingLevel,
      startAgain: () => this.#startAgain(),
      scheduler: () => {
        const { form, ending } = engine.getSnapshot();
        return (
          this.#scheduler?.element ??
          (form && ending?.scheduler && viewParts.booking?.schedulerPlaceholder(form, ending.scheduler))
        );
      },
    });
    engine.subscribe(() => {
      if (engine !== this.#engine) return;
      if (!this.#finished) this.#dropScheduler();
      if (engine.getSnapshot().step && this.#previewer?.showEnding()) stage.forget();
      else stage.render();
    });
  }

  #startAgain(): void {
    if (this.#previewer) this.#previewer.begin();
    else this.#engine?.restart();
    this.#frame.focus();
  }

  #dropScheduler(): void {
    this.#scheduler?.stop();
    this.#scheduler = undefined;
  }
}
