// One respondent's way through a form: their answers, their place, and what they have sent.
import {
  answerFields,
  answerOf,
  isHidden,
  unsentFilesKey,
  walkForm,
  type Answers,
  type Field,
  type Phase,
  type ShownStep,
  type Walk,
} from '@waybill/domain';
import type { LoadedForm } from './controller-types';
import { handOver } from './hand-over';
import { parts } from './parts';
import { loadProgress, saveProgress, type Progress } from './progress-store';
import { randomUuid } from './random-uuid';
import { freshProgress, resumedProgress } from './resume';
import { nextSend, useToken } from './session-id';
import { stampOf } from './signer';
import type { Tab } from './tab';
import { sourceOf } from './source';

export interface FormState {
  form: LoadedForm;
  progress: Progress;
  /** Absent in a preview, and before the controller starts. */
  tab?: Tab;
  honeypot?: string;
  /** Its unsent complete was submitted in another page, by someone who may have left or moved on. */
  isLeftOver?: boolean;
  /** It is stored, or left to whoever resumes it. It saves nothing more, since the tab may be another's by now. */
  stopped?: boolean;
}

/** `typed` is what was entered before the saved progress could be read. */
export function openState(
  form: LoadedForm,
  query: URLSearchParams,
  tab?: Tab,
  prefill?: Answers,
  typed: Answers = {},
): FormState {
  const saved = tab && loadProgress(tab);
  const fresh = freshProgress(form, query, prefill);
  const resumed = saved && resumedProgress(form, fresh, saved, tab.reloaded);
  const state = {
    form,
    tab,
    progress: resumed ?? fresh,
    isLeftOver: !!resumed?.unsent.complete && !tab?.reloaded,
  };
  Object.assign(state.progress.values, typed);
  settleAt(state, state.progress.stepIndex);
  if (saved && !resumed) handOver(tab, ...Object.values(saved.unsent));
  // A later reload must find what was decided here.
  if (saved || Object.keys(typed).length > 0) save(state);
  return state;
}

export function read(state: FormState): Walk {
  const raw = { ...fileNotes(state, answerFields(state.form)), ...state.progress.values };
  return walkForm(state.form, raw, { parse: parts.answerRules?.parseAnswer });
}

/** The steps that have something to show for the answers so far. */
export function routeOf(state: FormState): ShownStep[] {
  return read(state).shown.filter(({ fields }) => !fields.every(isHidden));
}

/** Moves to that step or, if logic hides it, the nearest that shows. */
export function settleAt(state: FormState, wanted: number): void {
  const route = routeOf(state);
  state.progress.stepIndex = (route.find(({ index }) => index >= wanted) ?? route.at(-1))?.index ?? 0;
}

/** Makes the answers so far the phase's unsent submission. It is saved, so that a reload repeats it. */
export function submit(state: FormState, phase: Phase): void {
  const { form, honeypot, progress, tab } = state;
  const reading = read(state);
  const answers = {
    ...fileNotes(
      state,
      reading.shown.flatMap(({ fields }) => fields),
    ),
    ...reading.answers,
  };
  if (phase === 'complete') state.isLeftOver = false;
  // A preview stores nothing, and has no session on the server.
  if (tab) progress.lastSend = nextSend(form, progress.lastSend, phase, answers);
  const sessionId = progress.lastSend?.sessionId ?? '';
  const waiting = progress.unsent[phase];
  if (waiting && waiting.sessionId !== sessionId) handOver(tab, waiting);
  progress.unsent[phase] = {
    sessionId,
    phase,
    answers,
    formVersion: form.version,
    language: form.language,
    ...sourceOf(state),
    ...progress.lastSend?.resumed,
    identity: tab && stampOf(tab.signer),
    honeypot: honeypot || undefined,
  };
  save(state);
}

/** The answers are being changed. What another may have submitted goes on in the background, as it was. */
export function withdrawComplete(state: FormState): void {
  const { progress } = state;
  if (state.isLeftOver && progress.unsent.complete) {
    handOver(state.tab, progress.unsent.complete);
    progress.lastSend = undefined;
  }
  state.isLeftOver = false;
  delete progress.unsent.complete;
  save(state);
}

/** Moves everything under an id that the server has refused to a new one. */
export function renew({ progress: { lastSend, unsent } }: FormState, refusedId: string): void {
  const sessionId = randomUuid();
  for (const each of [lastSend, ...Object.values(unsent)]) {
    if (each?.sessionId === refusedId) each.sessionId = sessionId;
  }
}

export function save({ tab, stopped, progress }: FormState): void {
  if (tab && !stopped) saveProgress(tab, progress);
}

/** The complete submission is stored. */
export function end(state: FormState): void {
  const { tab, progress } = state;
  const { lastSend, unsent } = progress;
  if (lastSend) useToken(lastSend);
  if (unsent.partial && unsent.partial.sessionId !== lastSend?.sessionId) handOver(tab, unsent.partial);
  state.stopped = true;
  if (tab) saveProgress(tab);
}

/** Names the files that the respondent goes on without, for the people who read the response. */
function fileNotes({ progress }: FormState, fields: Field[]): Answers {
  const notes: Answers = {};
  for (const field of fields) {
    const leftOut = answerOf(progress.unsentFiles, field.key)?.filter(({ status }) => status === 'leftOut');
    if (leftOut?.length)
      notes[unsentFilesKey(field)] = leftOut.map(({ name, problem }) => `${name}: ${problem}`).join('\n');
  }
  return notes;
}
