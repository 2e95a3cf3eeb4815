import type { SubmitResult } from '@waybill/contracts';
import { coreOf, enginePhrase, type Answers, type Phase } from '@waybill/domain';
import { admit } from './admit';
import { explain, formApi, formUrl } from './api';
import type { FormController, FormOptions, FormSnapshot, LoadedForm, Tracking } from './controller-types';
import { call, type EngineHost } from './engine-host';
import { followFiles, showFailure, statusOf } from './flow';
import type { Flow } from './flow-types';
import { flowActions } from './flow-actions';
import { flowSnapshot } from './flow-snapshot';
import { openState } from './form-state';
import { resumeHandedOver } from './hand-over';
import { fetchForm } from './load-form';
import { loadIfPossible, loadParts, parts } from './parts';
import { changedElsewhere, lastOwner, loadProgress, openStore } from './progress-store';
import { refresh } from './refresh';
import { NO_REPLY, refusalPhrase, type Failure } from './reply';
import { typedIn } from './resume';
import { cancelRetry, isTemporary, scheduleRetry, type Retrier } from './retrier';
import { sendUnsent } from './sender';
import { askForToken, giveIdentity, type Signer } from './signer';
import { withProof } from './submit-proven';
import type { Tab } from './tab';
import { halt, isUploading, savedFiles } from './uploads/attachment';
import { pass } from './visit';

/** What is shown in place of a step. */
type Screen = Pick<FormSnapshot, 'status'> & Partial<FormSnapshot>;

/** Finds a form and runs one response after another. */
export function createEngine(options: FormOptions, host: EngineHost = {}): FormController {
  const url = formUrl(options);
  const api = host.preview?.(begin) ?? formApi(url);
  api.submit = withProof(api.submit);
  const signer: Signer = { changed: followIdentity };
  const retrier: Retrier = {};
  const listeners = new Set<() => void>();
  let running = !!host.preview;
  let tab: Tab | undefined;
  let form: LoadedForm | undefined;
  let flow: Flow | undefined;
  let screen: Screen | undefined;
  let snapshot: FormSnapshot | undefined;
  let run = 0;
  /** What was entered before `start`. */
  let typed: Answers | undefined;
  /** Counts the loads, so that a late reply to one that is no longer wanted is ignored. */
  let loads = 0;
  /** The server has answered, so the form is more than what `initial` says. */
  let isLoaded = false;
  let isViewed = false;
  let { language, tracking = [] } = options;
  /** The parts of the form that `initial` gave, while they load. */
  let arriving: Promise<unknown> | undefined;

  function changed(): void {
    snapshot = undefined;
    for (const listener of listeners) call(listener, undefined);
  }

  function tell<Event>(callback: ((event: Event) => unknown) | undefined, event: Event): void {
    changed();
    if (running) call(callback, event);
  }

  function report(
    during: 'load' | Phase,
    { status, identity }: Pick<Failure, 'status' | 'identity'>,
    retrying: boolean,
  ): void {
    tell(options.onError, { during, status, retrying, ...(identity && { identity }) });
  }

  /** Leaves the response as it is saved, to whoever resumes it. */
  function drop(instead?: Screen): void {
    if (flow) flow.stopped = true;
    flow?.files.forEach(halt);
    flow = undefined;
    screen = instead;
  }

  function begin(next: LoadedForm): Flow | undefined {
    drop();
    form = next;
    // Saved answers stay as they are, for a script that knows every type of field.
    if (!form.steps.every(({ fields }) => fields.every(coreOf))) {
      screen = { status: 'unavailable', notice: enginePhrase(form, 'outdated'), appearance: form };
      report('load', { status: 200 }, false);
      return undefined;
    }
    const query = host.query?.() ?? new URLSearchParams(tab && location.search);
    const state = openState(form, query, tab, options.prefill as Answers, typed);
    const own: Flow = (flow = {
      ...state,
      api,
      partial: {},
      complete: {},
      files: savedFiles(state.progress.values, state.progress.unsentFiles),
      errors: new Map(),
      changed,
      filed: () => followFiles(own),
      onStart: () => tell(options.onStart, {}),
      onStep: (event) => tell(options.onStep, event),
      stored(result, { phase, answers }) {
        pass(own, phase);
        if (phase === 'complete') finish(own, result, answers);
        else tell(options.onPartial, { submissionId: result.submissionId, answers });
      },
      failed(...failure) {
        showFailure(own, ...failure);
        report(...failure);
      },
    });
    typed = undefined;
    run++;
    void sendUnsent(own, 'partial');
    void sendUnsent(own, 'complete');
    changed();
    return own;
  }

  function finish(own: Flow, result: SubmitResult, answers: Answers): void {
    const { submissionId, ending = { title: enginePhrase(own.form, 'thanks') } } = result;
    const done: Screen = {
      status: 'done',
      form: own.form,
      submissionId,
      ending,
      values: own.progress.values,
    };
    drop(done);
    const mayRedirect = running && call(options.onComplete, { submissionId, answers, ending }) !== false;
    const redirect = () =>
      void (mayRedirect && tab && ending.redirectUrl && location.assign(ending.redirectUrl));
    // The callback may have restarted the form.
    if (screen !== done) return;
    // Someone who has gone on to something else is not taken away from it.
    const isAttended = host.end?.(own.form, result, redirect) !== false && running && !own.isLeftOver;
    if (isAttended) done.focus = { to: 'heading' };
    changed();
    if (isAttended && !ending.scheduler) redirect();
  }

  function prepare(next: LoadedForm): Promise<unknown> {
    const { features = [], version } = next;
    const earlier = flow?.progress ?? (tab && loadProgress(tab));
    // Whoever signs in may have answers to any version.
    const mayCarry = (earlier && earlier.version !== version) || signer.identity || (tab && lastOwner(tab));
    return Promise.all([loadParts(mayCarry ? [...features, 'carryOver'] : features), host.prepare?.(next)]);
  }

  /** While the server is out of reach, the version that is already `known` serves. */
  async function load(known?: LoadedForm, after?: unknown): Promise<void> {
    const turn = ++loads;
    isLoaded = false;
    const asked = language || new URLSearchParams(location.search).get('lang') || options.initial?.language;
    let reply = await fetchForm(url, asked);
    // Also for a form that no longer takes links, so that it can say so.
    if (location.hash.includes('continue=')) await loadIfPossible('continueLater');
    parts.continueLater?.takeLink();
    try {
      if (reply.ok) await prepare(reply.body);
    } catch {
      reply = { ...NO_REPLY, detail: 'The code that this form needs did not load.' };
    }
    await after;
    if (turn !== loads) return;
    if (reply.ok) return loaded(reply.body, known);
    if (known && isTemporary(reply)) return loaded(known, known);
    console.warn(explain(url, reply));
    const retrying = scheduleRetry(retrier, reply, load);
    const refusal = refusalPhrase(reply);
    // What `initial` gave serves until the server refuses the form.
    if (flow ? refusal && statusOf(flow) === 'filling' : !screen?.ending) {
      const { form: appearance = {} } = reply;
      // Someone who reloaded with a response on its way needs to hear of that, more than of the form.
      const unsent = tab && loadProgress(tab)?.unsent.complete;
      const trouble = unsent ? (retrying ? 'retrying' : 'sendFailed') : 'loadFailed';
      drop({
        status: 'unavailable',
        notice: enginePhrase(appearance, refusal ?? trouble),
        appearance,
        canRestart: !refusal,
      });
    }
    report('load', reply, retrying);
  }

  function loaded(published: LoadedForm, known?: LoadedForm): void {
    const { version } = published;
    isLoaded = true;
    // A response that is on its way keeps the version that it was given in.
    const isBusy = flow ? statusOf(flow) !== 'filling' || isUploading(flow.files) : screen?.ending;
    if (version === flow?.form.version) form = refresh(flow, published);
    else if (!isBusy) begin(published);
    void Promise.all([host.shown, parts.continueLater?.follow(url, () => flow, begin, controller)]).then(
      () => {
        // Someone who reloads midway, or comes back by a link, has been counted.
        if (!isViewed && flow && !flow.progress.isStarted) pass(flow, 'view');
        isViewed = true;
      },
    );
    tell(flow && version !== known?.version ? options.onReady : undefined, { version });
  }

  function hasOtherVersion(known: LoadedForm): unknown {
    return tab && known.version !== (loadProgress(tab) ?? known).version;
  }

  /** Answers to another version are lost unless the code that carries them over is here, and a load brings it. */
  function beginOrLoad(known: LoadedForm): Flow | undefined {
    if (parts.carryOver || !hasOtherVersion(known)) return begin(known);
    drop();
    return void load();
  }

  function followIdentity(isGiven: boolean): void {
    const before = tab?.owner;
    const isNew = before !== signer.owner;
    if (tab && running && (isGiven || isNew)) {
      // Someone who signs in midway carries on, unless there is more of theirs to restore.
      const isBack = admit(tab) && flow;
      const own = isNew && form && (before ? (flow ?? screen?.ending) : isBack) && beginOrLoad(form);
      // The page has not said so, and the answers would vanish without a word.
      if (own && before && !isGiven) own.notice = enginePhrase(own.form, 'identityChanged');
      resumeHandedOver(tab);
    }
    changed();
  }

  async function followTracking(before?: readonly Tracking[]): Promise<void> {
    if (tracking[0] ?? before?.[0]) await loadIfPossible('campaigns');
    parts.campaigns?.follow(tracking, before, isViewed && flow);
  }

  function act(action: (flow: Flow) => unknown, needsStart?: boolean): void {
    const at = flow?.progress.stepIndex;
    // Someone who presses Next again while nothing happens does not mean to pass the step after it too.
    if (needsStart && arriving)
      return void arriving.then(() => flow?.progress.stepIndex === at && act(action, true));
    // Edits that are made while the answers are being sent would not be in the request.
    if (!flow || flow.complete.sending || (needsStart && !running)) return;
    action(flow);
    changed();
  }

  /** Another has taken over the saved progress. */
  function leaveTab(): void {
    drop();
    tab = undefined;
    isLoaded = false;
    changed();
  }

  /** The Back button can bring back this page as it was, though another has carried its response on. */
  function catchUp({ persisted }: PageTransitionEvent): void {
    if (!persisted || screen?.ending || !tab || !changedElsewhere(tab)) return;
    stop();
    form = undefined;
    leaveTab();
    start();
  }

  /** Someone else may have signed in from another tab. */
  function askAgain(): void {
    void askForToken(signer, false);
  }

  function start(): void {
    if (running) return;
    running = true;
    addEventListener('pageshow', catchUp);
    addEventListener('focus', askAgain);
    if (!tab) {
      typed = flow && typedIn(flow.progress);
      drop();
      tab = Object.assign(openStore(options.form), {
        form: options.form,
        signer,
        tracking,
        submit: api.submit,
        failed: report,
      });
      admit(tab);
      // Answers to another version than `initial` wait for the published one, to be carried over once.
      if (form && !hasOtherVersion(form)) begin(form);
    }
    tab.stop = undefined;
    followIdentity(true);
    const asking = askForToken(signer, true);
    const tracked = followTracking();
    // An empty form would invite typing over the answers that are about to come back.
    if (!isLoaded) void load(undefined, lastOwner(tab) ? asking.then(() => tracked) : tracked);
    arriving = loadParts(form?.features)
      ?.catch(console.warn)
      .then(() => (arriving = undefined));
  }

  function stop(): void {
    if (!running) return;
    running = false;
    removeEventListener('pageshow', catchUp);
    removeEventListener('focus', askAgain);
    loads++;
    cancelRetry(signer);
    cancelRetry(retrier);
    if (tab) tab.stop = leaveTab;
  }

  giveIdentity(signer, options.identity);
  if (options.initial) begin(options.initial);

  const controller: FormController = {
    ...flowActions(act),
    getSnapshot: () =>
      (snapshot ??= {
        run,
        form: flow?.form ?? form,
        later: parts.continueLater?.laterOf(flow),
        ...(flow
          ? flowSnapshot(flow, signer.token)
          : { status: 'loading', notice: '', values: {}, errors: {}, files: {}, ...screen }),
      }),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    start,
    stop,
    setIdentity(identity) {
      if (identity === signer.identity) return;
      if (flow) flow.refusal = '';
      giveIdentity(signer, identity);
      if (running) void askForToken(signer, true);
      changed();
    },
    setLanguage(next) {
      language = next;
      if (running) void load(form);
    },
    setTracking(next = []) {
      if (String(next) === String(tracking)) return;
      const before = tracking;
      tracking = next;
      if (!tab) return;
      tab.tracking = next;
      void followTracking(before);
    },
    restart() {
      if (!running || flow?.complete.sending) return;
      cancelRetry(retrier);
      isViewed = false;
      // The form may have been republished or closed since the last response began.
      void load(screen?.appearance ? undefined : form);
      drop();
      changed();
    },
  };
  return controller;
}

/** The keys and answers are those of the form that the caller names, which only the caller can know. */
export const createFormController = createEngine as unknown as <
  Key extends string = string,
  FormAnswers = Answers,
>(
  options: FormOptions<FormAnswers>,
) => FormController<Key>;
