import { enginePhrase } from '@waybill/domain';
import type { FormController } from './controller-types';
import { back, errorsOf, forward, mendErrors, withdraw } from './flow';
import type { Flow } from './flow-types';
import { loadIfPossible, parts } from './parts';
import { pass, reachStep } from './visit';

/** Runs an action if the response can be changed just now. One that makes requests `needsStart`. */
type Act = (action: (flow: Flow) => unknown, needsStart?: boolean) => void;

type Actions = Omit<
  FormController,
  'getSnapshot' | 'subscribe' | 'start' | 'stop' | 'setIdentity' | 'setLanguage' | 'setTracking' | 'restart'
>;

/** The respondent is at work on the form. */
function engage(flow: Flow): void {
  const { form, progress, tab } = flow;
  if (!tab) return;
  if (!progress.lastSend && form.features?.includes('proofOfWork'))
    void loadIfPossible('solver').then(() => parts.solver?.workAhead(form.id));
  if (progress.isStarted) return;
  progress.isStarted = true;
  pass(flow, 'start');
  reachStep(flow);
  flow.onStart();
}

/** What a respondent can do. */
export function flowActions(act: Act): Actions {
  return {
    setValue: (key, value) =>
      act((flow) => {
        // Not removed, or a reload would bring back the default that was cleared.
        flow.progress.values[key] = value ?? '';
        engage(flow);
        mendErrors(flow);
        withdraw(flow);
      }),
    touch: (key) =>
      act((flow) => {
        const message = errorsOf(flow).get(key);
        if (message) flow.errors.set(key, message);
      }),
    setHoneypot: (text) => act((flow) => (flow.honeypot = text)),
    addFiles: (key, files, replace) =>
      act((flow) => {
        engage(flow);
        if (parts.uploads) parts.uploads.add(flow, key, files, replace);
        else flow.errors.set(key, enginePhrase(flow.form, 'fileNotUploaded'));
      }, true),
    removeFile: (id) => act((flow) => parts.uploads?.remove(flow, id)),
    retryFile: (id) => act((flow) => parts.uploads?.retry(flow, id)),
    leaveOutFile: (id) => act((flow) => parts.uploads?.leaveOut(flow, id)),
    next: () =>
      act((flow) => {
        engage(flow);
        forward(flow);
      }, true),
    back: () => act(back),
  };
}
