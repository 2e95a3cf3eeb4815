import { enginePhrase, type Answers } from '@waybill/domain';
import { admit } from './admit';
import { explain, formApi, formUrl } from './api';
import type { FormController, FormOptions, FormSnapshot, LoadedForm, Tracking } from './controller-types';
import { call, type EngineHost } from './engine-host';
import { statusOf } from './flow';
import type { Flow } from './flow-types';
import { flowActions } from './flow-actions';
import { flowSnapshot } from './flow-snapshot';
import { resumeHandedOver } from './hand-over';
import { fetchWithParts, showLoadFailure } from './loading';
import { loadIfPossible, loadParts, parts } from './parts';
import { changedElsewhere, lastOwner, loadProgress, openStore } from './progress-store';
import { refresh } from './refresh';
import { begin, drop, report, tell, type Responses } from './responses';
import { typedIn } from './resume';
import { cancelRetry, isTemporary, scheduleRetry, type Retrier } from './retrier';
import { askForToken, giveIdentity, type Signer } from './signer';
import { withProof } from './submit-proven';
import type { Tab } from './tab';
import { isUploading } from './uploads/attachment';
import { pass } from './visit';

/** Decides when a response begins: as the form loads, as the tab's progress is read, and as the person changes. */
export function createEngine(options: FormOptions, host: EngineHost = {}): FormController {
  const url = formUrl(options);
  const beginWith = (form: LoadedForm): Flow | undefined => begin(now, form);
  const api = host.preview?.(beginWith) ?? formApi(url);
  api.submit = withProof(api.submit);
  const signer: Signer = { changed: followIdentity };
  const retrier: Retrier = {};
  const listeners = new Set<() => void>();
  const now: Responses = { options, host, api, changed, running: !!host.preview, run: 0 };
  let snapshot: FormSnapshot | undefined;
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

  /** While the server is out of reach, the version that is already `known` serves. */
  async function load(known?: LoadedForm, after?: unknown): Promise<void> {
    const turn = ++loads;
    isLoaded = false;
    const asked = language || new URLSearchParams(location.search).get('lang') || options.initial?.language;
    const reply = await fetchWithParts(now, url, asked);
    await after;
    if (turn !== loads) return;
    if (reply.ok) return loaded(reply.body, known);
    if (known && isTemporary(reply)) return loaded(known, known);
    console.warn(explain(url, reply));
    showLoadFailure(now, reply, scheduleRetry(retrier, reply, load));
  }

  function loaded(published: LoadedForm, known?: LoadedForm): void {
    const [{ version }, { flow, screen }] = [published, now];
    isLoaded = true;
    // A response that is on its way keeps the version that it was given in.
    const isBusy = flow ? statusOf(flow) !== 'filling' || isUploading(flow.files) : screen?.ending;
    if (version === flow?.form.version) now.form = refresh(flow, published);
    else if (!isBusy) beginWith(published);
    void Promise.all([
      host.shown,
      parts.continueLater?.follow(url, () => now.flow, beginWith, controller),
    ]).then(() => {
      // Someone who reloads midway, or comes back by a link, has been counted.
      if (!isViewed && now.flow && !now.flow.progress.isStarted) pass(now.flow, 'view');
      isViewed = true;
    });
    tell(now, now.flow && version !== known?.version ? options.onReady : undefined, { version });
  }

  function hasOtherVersion(known: LoadedForm): unknown {
    return now.tab && known.version !== (loadProgress(now.tab) ?? known).version;
  }

  /** Answers to another version are lost unless the code that carries them over is here, and a load brings it. */
  function beginOrLoad(known: LoadedForm): Flow | undefined {
    if (parts.carryOver || !hasOtherVersion(known)) return beginWith(known);
    drop(now);
    return void load();
  }

  function followIdentity(isGiven: boolean): void {
    const { tab, form, flow } = now;
    const before = tab?.owner;
    const isNew = before !== signer.owner;
    if (tab && now.running && (isGiven || isNew)) {
      // Someone who signs in midway carries on, unless there is more of theirs to restore.
      const isBack = admit(tab) && flow;
      const own = isNew && form && (before ? (flow ?? now.screen?.ending) : isBack) && beginOrLoad(form);
      // The page has not said so, and the answers would vanish without a word.
      if (own && before && !isGiven) own.notice = enginePhrase(own.form, 'identityChanged');
      resumeHandedOver(tab);
    }
    changed();
  }

  async function followTracking(before?: readonly Tracking[]): Promise<void> {
    if (tracking[0] ?? before?.[0]) await loadIfPossible('campaigns');
    parts.campaigns?.follow(tracking, before, isViewed && now.flow);
  }

  function act(action: (flow: Flow) => unknown, needsStart?: boolean): void {
    const { flow } = now;
    const at = flow?.progress.stepIndex;
    // Someone who presses Next again while nothing happens does not mean to pass the step after it too.
    if (needsStart && arriving)
      return void arriving.then(() => now.flow?.progress.stepIndex === at && act(action, true));
    // Edits that are made while the answers are being sent would not be in the request.
    if (!flow || flow.complete.sending || (needsStart && !now.running)) return;
    action(flow);
    changed();
  }

  /** Another has taken over the saved progress. */
  function leaveTab(): void {
    drop(now);
    now.tab = undefined;
    isLoaded = false;
    changed();
  }

  /** The Back button can bring back this page as it was, though another has carried its response on. */
  function catchUp({ persisted }: PageTransitionEvent): void {
    if (!persisted || now.screen?.ending || !now.tab || !changedElsewhere(now.tab)) return;
    stop();
    now.form = undefined;
    leaveTab();
    start();
  }

  /** Someone else may have signed in from another tab. */
  function askAgain(): void {
    void askForToken(signer, false);
  }

  function start(): void {
    if (now.running) return;
    now.running = true;
    addEventListener('pageshow', catchUp);
    addEventListener('focus', askAgain);
    if (!now.tab) {
      now.typed = now.flow && typedIn(now.flow.progress);
      drop(now);
      now.tab = Object.assign(openStore(options.form), {
        form: options.form,
        signer,
        tracking,
        submit: api.submit,
        failed: (...failure: Parameters<Tab['failed']>) => report(now, ...failure),
      });
      admit(now.tab);
      // Answers to another version than `initial` wait for the published one, to be carried over once.
      if (now.form && !hasOtherVersion(now.form)) beginWith(now.form);
    }
    now.tab.stop = undefined;
    followIdentity(true);
    const asking = askForToken(signer, true);
    const tracked = followTracking();
    // An empty form would invite typing over the answers that are about to come back.
    if (!isLoaded) void load(undefined, lastOwner(now.tab) ? asking.then(() => tracked) : tracked);
    arriving = loadParts(now.form?.features)
      ?.catch(console.warn)
      .then(() => (arriving = undefined));
  }

  function stop(): void {
    if (!now.running) return;
    now.running = false;
    removeEventListener('pageshow', catchUp);
    removeEventListener('focus', askAgain);
    loads++;
    cancelRetry(signer);
    cancelRetry(retrier);
    if (now.tab) now.tab.stop = leaveTab;
  }

  giveIdentity(signer, options.identity);
  if (options.initial) beginWith(options.initial);

  const controller: FormController = {
    ...flowActions(act),
    getSnapshot: () =>
      (snapshot ??= {
        run: now.run,
        form: now.flow?.form ?? now.form,
        later: parts.continueLater?.laterOf(now.flow),
        ...(now.flow
          ? flowSnapshot(now.flow, signer.token)
          : { status: 'loading', notice: '', values: {}, errors: {}, files: {}, ...now.screen }),
      }),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    start,
    stop,
    setIdentity(identity) {
      if (identity === signer.identity) return;
      if (now.flow) now.flow.refusal = '';
      giveIdentity(signer, identity);
      if (now.running) void askForToken(signer, true);
      changed();
    },
    setLanguage(next) {
      language = next;
      if (now.running) void load(now.form);
    },
    setTracking(next = []) {
      if (String(next) === String(tracking)) return;
      const before = tracking;
      tracking = next;
      if (!now.tab) return;
      now.tab.tracking = next;
      void followTracking(before);
    },
    restart() {
      if (!now.running || now.flow?.complete.sending) return;
      cancelRetry(retrier);
      isViewed = false;
      // The form may have been republished or closed since the last response began.
      void load(now.screen?.appearance ? undefined : now.form);
      drop(now);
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
