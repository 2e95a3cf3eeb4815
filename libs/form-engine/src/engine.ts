import type { SubmitResult } from '@waybill/contracts';
import { answerFields, coreOf, phrase, takesFiles, type Answers, type Phase } from '@waybill/domain';
import { FormApi } from './api';
import type { FormController, FormOptions, FormSnapshot, LoadedForm } from './controller-types';
import { Flow } from './flow';
import { flowSnapshot } from './flow-snapshot';
import { FormState } from './form-state';
import { refusalPhrase, type Failure } from './reply';
import { isTemporary, Retrier } from './retrier';
import { Signer } from './signer';
import { Tab } from './tab';
import type { Attachment } from './uploads/attachment';

/** What is shown in place of a step. */
type Screen = Pick<FormSnapshot, 'status'> & Partial<FormSnapshot>;

/** A response that is stored. */
export interface Outcome {
  form: LoadedForm;
  result: SubmitResult;
  /** False for someone who has gone on to something else, and is not to be taken away from it. */
  isAttended: boolean;
  /** Undefined where the page has called it off, or the ending has none. */
  redirect?: () => void;
}

/** A page's own code must not break sending. */
function call<Event>(callback: ((event: Event) => unknown) | undefined, event: Event): unknown {
  try {
    return callback?.(event);
  } catch (error) {
    return console.error(error);
  }
}

/** Finds a form and runs one response after another. The widget extends it, and the SDK gives it out as it is. */
export class Engine implements FormController {
  protected api: Pick<FormApi, 'load' | 'explain' | 'submit' | 'upload' | 'erase'>;
  protected flow: Flow | undefined;
  protected form: LoadedForm | undefined;
  protected screen: Screen | undefined = { status: 'loading' };
  protected running = false;
  private tab: Tab | undefined;
  private readonly signer = new Signer((isGiven) => this.followIdentity(isGiven));
  private readonly retrier = new Retrier();
  private readonly listeners = new Set<() => void>();
  private snapshot: FormSnapshot | undefined;
  private run = 0;
  /** Stands for the load that is still wanted. A late reply to any other is ignored. */
  private loading: object | undefined;
  /** The server has answered, so the form is more than what `initial` says. */
  private isLoaded = false;

  constructor(protected readonly options: FormOptions) {
    this.api = new FormApi(options);
    this.signer.set(options.identity);
    if (options.initial) this.begin(options.initial);
  }

  readonly getSnapshot = (): FormSnapshot => {
    const { flow, form, screen, run } = this;
    const mustSignIn = form?.requireIdentity && this.signer.token === undefined;
    return (this.snapshot ??= {
      run,
      form,
      notice: '',
      values: {},
      errors: {},
      files: {},
      ...(flow && !screen
        ? {
            ...flowSnapshot(flow),
            notice: flow.notice || flow.refusal || (mustSignIn ? phrase(form, 'signInRequired') : ''),
          }
        : { status: 'loading', ...screen }),
    });
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly start = (): void => {
    if (this.running) return;
    const { form, signer, options } = this;
    this.running = true;
    addEventListener('pageshow', this.catchUp);
    if (this.tab) {
      this.tab.store.release(undefined);
    } else {
      const typed = this.flow?.state.typed;
      this.drop();
      this.tab = new Tab(
        options.form,
        signer,
        (submission) => this.api.submit(submission),
        (failure, { phase }) => this.report(phase, failure, false),
      );
      this.tab.admit();
      // Answers to a newer version than `initial` would not all survive the way there and back.
      if (form && form.version >= (this.tab.store.load()?.version ?? 0)) this.begin(form, typed);
    }
    this.followIdentity(true);
    void signer.ask(true);
    if (!this.isLoaded) void this.load();
  };

  readonly stop = (): void => {
    if (!this.running) return;
    this.running = false;
    removeEventListener('pageshow', this.catchUp);
    this.loading = undefined;
    this.retrier.cancel();
    this.tab?.store.release(() => this.leaveTab());
  };

  readonly setIdentity: FormController['setIdentity'] = (identity) => {
    if (!this.signer.set(identity)) return;
    if (this.flow) this.flow.refusal = '';
    if (this.running) void this.signer.ask(true);
    this.changed();
  };

  readonly setValue: FormController['setValue'] = (key, value) =>
    this.act((flow) => {
      flow.state.values[key] = value ?? '';
      flow.edited();
    });

  readonly touch = (key: string): void => this.act((flow) => flow.touch(key));

  readonly setHoneypot = (text: string): void => this.act(({ state }) => (state.honeypot = text));

  readonly addFiles: FormController['addFiles'] = (key, files, replace) =>
    this.act(({ state, attachments }) => {
      const field = answerFields(state.form).find((each) => each.key === key && takesFiles(each));
      if (field && this.running)
        attachments.add(field, [...files], replace ?? (field.maxFiles === 1 && files.length === 1));
    });

  readonly removeFile = this.fileAction('remove');
  readonly retryFile = this.fileAction('retry');
  readonly leaveOutFile = this.fileAction('leaveOut');
  readonly next = (): void => this.act((flow) => this.running && flow.forward());
  readonly back = (): void => this.act((flow) => flow.back());

  readonly restart = (): void => {
    if (!this.running || this.flow?.status === 'sending') return;
    // The form may have been republished or closed since the last response began.
    const known = this.screen?.status === 'unavailable' ? undefined : this.form;
    this.drop();
    this.retrier.cancel();
    void this.load(known);
    this.changed();
  };

  protected readonly changed = (): void => {
    this.snapshot = undefined;
    for (const listener of this.listeners) call(listener, undefined);
  };

  /** What a response is prefilled from, beside `prefill`. */
  protected query(): URLSearchParams {
    return new URLSearchParams(this.tab ? location.search : '');
  }

  /** `typed` is what was entered before the saved progress could be read. */
  protected begin(form: LoadedForm, typed?: Answers): void {
    const { tab, api, signer, options } = this;
    this.drop();
    this.form = form;
    // Saved answers stay as they are, for the newer script.
    if (form.steps.some(({ fields }) => !fields.every(coreOf))) return this.showOutdated(form);
    const state = new FormState(form, this.query(), tab, options.prefill as Answers, typed);
    const flow: Flow = new Flow(state, {
      transport: (submission) => signer.submit((each) => api.submit(each), submission, tab?.store.owner),
      files: api,
      isAway: () => !this.running,
      changed: this.changed,
      moved: (index) => this.tell(options.onStep, { index }),
      stored: (phase, result, answers) => {
        if (flow !== this.flow) return;
        if (phase === 'complete') this.finish(state, result, answers);
        else this.tell(options.onPartial, { submissionId: result.submissionId, answers });
      },
      failed: (phase, failure, retrying) => this.report(phase, failure, retrying),
    });
    this.flow = flow;
    this.screen = undefined;
    this.run++;
    flow.resume();
    this.changed();
  }

  protected showOutdated(form: LoadedForm): void {
    console.warn('Waybill: this script is older than the form.');
    this.screen = { status: 'unavailable', notice: phrase(form, 'outdated'), appearance: form };
    this.report('load', { status: 200 }, false);
  }

  protected end({ isAttended, result, redirect }: Outcome): void {
    if (this.screen && isAttended) this.screen.focus = { to: 'heading' };
    this.changed();
    if (isAttended && !result.ending?.scheduler) redirect?.();
  }

  private finish({ form, values, isLeftOver }: FormState, result: SubmitResult, answers: Answers): void {
    const { submissionId, ending = { title: phrase(form, 'thanks') } } = result;
    const { redirectUrl } = ending;
    const screen = (this.screen = { status: 'done', submissionId, ending, values } as const);
    const mayRedirect =
      this.running && call(this.options.onComplete, { submissionId, answers, ending }) !== false;
    const redirect = mayRedirect && redirectUrl ? () => location.assign(redirectUrl) : undefined;
    // The callback may have restarted the form.
    if (screen === this.screen) this.end({ form, result, isAttended: this.running && !isLeftOver, redirect });
  }

  /** While the server is out of reach, the version that is already `known` serves. */
  private async load(known?: LoadedForm): Promise<void> {
    const loading = (this.loading = {});
    this.isLoaded = false;
    const reply = await this.api.load();
    if (loading !== this.loading) return;
    if (reply.ok) return this.loaded(reply.body, known);
    const mayMend = isTemporary(reply);
    if (mayMend && known) return this.loaded(known, known);
    console.warn(this.api.explain(reply));
    const retrying = mayMend && this.retrier.schedule(reply, () => void this.load());
    if (!this.flow || (!mayMend && this.getSnapshot().status === 'filling')) {
      const { form: appearance = {} } = reply;
      const refusal = refusalPhrase(reply);
      // Someone who reloaded with a response on its way needs to hear of that, more than of the form.
      const unsent = this.tab?.store.load()?.unsent.complete;
      const notice = phrase(
        appearance,
        refusal ?? (unsent ? (retrying ? 'retrying' : 'sendFailed') : 'loadFailed'),
      );
      this.drop();
      this.screen = { status: 'unavailable', notice, appearance, canRestart: !refusal };
    }
    this.report('load', reply, retrying);
  }

  private loaded(form: LoadedForm, known?: LoadedForm): void {
    const { flow } = this;
    const { version } = form;
    this.isLoaded = true;
    // A response that is on its way keeps the version that it was given in.
    const isBusy = flow && (this.screen ?? (flow.status !== 'filling' || flow.attachments.isBusy));
    if (version === flow?.state.form.version) this.form = form;
    else if (!isBusy) this.begin(form);
    this.changed();
    if (this.flow && version !== known?.version) this.tell(this.options.onReady, { version });
  }

  private followIdentity(isGiven: boolean): void {
    const { tab, form, flow } = this;
    if (tab && this.running) {
      const { owner } = tab.store;
      const isNew = owner !== this.signer.person;
      // Someone who signs in midway carries on, unless there is more of theirs to restore.
      const isBack = (isGiven || isNew) && tab.admit() && !this.screen;
      if (isNew && flow && form && (owner ?? isBack)) this.begin(form);
      if (isGiven || isNew) tab.background.resume();
    }
    this.changed();
  }

  /** The Back button can bring back this page as it was, though another has carried its response on. */
  private readonly catchUp = ({ persisted }: PageTransitionEvent): void => {
    if (!persisted || this.screen?.ending || !this.tab?.store.changedElsewhere) return;
    this.stop();
    this.form = undefined;
    this.leaveTab();
    this.start();
  };

  /** Another has taken over the saved progress. */
  private leaveTab(): void {
    this.drop();
    this.tab = undefined;
    this.isLoaded = false;
    this.changed();
  }

  private drop(): void {
    this.flow?.stop();
    this.flow = undefined;
    this.screen = { status: 'loading' };
  }

  /** Edits that are made while the answers are being sent would not be in the request. */
  private act(action: (flow: Flow) => unknown): void {
    const { flow } = this;
    if (!flow || this.screen || flow.status === 'sending') return;
    action(flow);
    this.changed();
  }

  private fileAction(name: 'remove' | 'retry' | 'leaveOut'): (id: Attachment['id']) => void {
    return (id) =>
      this.act(({ attachments }) => {
        const attachment = attachments.all.find((each) => each.id === id);
        if (attachment) attachments[name](attachment);
      });
  }

  private report(
    during: 'load' | Phase,
    { status, identity }: Pick<Failure, 'status' | 'identity'>,
    retrying: boolean,
  ): void {
    this.tell(this.options.onError, { during, status, retrying, ...(identity && { identity }) });
  }

  private tell<Event>(callback: ((event: Event) => unknown) | undefined, event: Event): void {
    this.changed();
    if (this.running) call(callback, event);
  }
}

export function createFormController<Key extends string = string, FormAnswers = Answers>(
  options: FormOptions<FormAnswers>,
): FormController<Key> {
  // The keys and answers are those of the form that the caller names, which only the caller can know.
  return new Engine(options as unknown as FormOptions) as unknown as FormController<Key>;
}
