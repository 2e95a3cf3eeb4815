// Runs one response after another, and tells the view and the page how each goes.
import type { SubmitResult } from '@waybill/contracts';
import { coreOf, enginePhrase, type Answers, type Phase } from '@waybill/domain';
import type { FormApi } from './api';
import type { FormOptions, FormSnapshot, LoadedForm } from './controller-types';
import { call, type EngineHost } from './engine-host';
import { showFailure } from './flow';
import type { Flow } from './flow-types';
import { openState } from './form-state';
import type { Failure } from './reply';
import { sendUnsent } from './sender';
import type { Tab } from './tab';
import { halt, savedFiles } from './uploads/attachment';
import { pass } from './visit';

/** What is shown in place of a step. */
type Screen = Pick<FormSnapshot, 'status'> & Partial<FormSnapshot>;

/** The response on show, or the screen in its place, with what the next one needs. */
export interface Responses {
  options: FormOptions;
  host: EngineHost;
  api: FormApi;
  changed: () => void;
  running: boolean;
  /** How many have begun. */
  run: number;
  /** What was entered before `start`. */
  typed?: Answers;
  tab?: Tab;
  form?: LoadedForm;
  flow?: Flow;
  screen?: Screen;
}

export function tell<Event>(
  responses: Responses,
  callback: ((event: Event) => unknown) | undefined,
  event: Event,
): void {
  responses.changed();
  if (responses.running) call(callback, event);
}

export function report(
  responses: Responses,
  during: 'load' | Phase,
  { status, identity }: Pick<Failure, 'status' | 'identity'>,
  retrying: boolean,
): void {
  tell(responses, responses.options.onError, { during, status, retrying, ...(identity && { identity }) });
}

/** Leaves the response as it is saved, to whoever resumes it. */
export function drop(responses: Responses, instead?: Screen): void {
  const { flow } = responses;
  if (flow) flow.stopped = true;
  flow?.files.forEach(halt);
  responses.flow = undefined;
  responses.screen = instead;
}

export function begin(responses: Responses, form: LoadedForm): Flow | undefined {
  const { options, host, api, changed, tab, typed } = responses;
  drop(responses);
  responses.form = form;
  // Saved answers stay as they are, for a script that knows every type of field.
  if (!form.steps.every(({ fields }) => fields.every(coreOf))) {
    drop(responses, { status: 'unavailable', notice: enginePhrase(form, 'outdated'), appearance: form });
    report(responses, 'load', { status: 200 }, false);
    return undefined;
  }
  const query = host.query?.() ?? new URLSearchParams(tab && location.search);
  const state = openState(form, query, tab, options.prefill as Answers, typed);
  const flow: Flow = (responses.flow = {
    ...state,
    api,
    partial: {},
    complete: {},
    files: savedFiles(state.progress.values, state.progress.unsentFiles),
    errors: new Map(),
    changed,
    onStart: () => tell(responses, options.onStart, {}),
    onStep: (event) => tell(responses, options.onStep, event),
    stored(result, { phase, answers }) {
      pass(flow, phase);
      if (phase === 'complete') finish(responses, flow, result, answers);
      else tell(responses, options.onPartial, { submissionId: result.submissionId, answers });
    },
    failed(...failure) {
      showFailure(flow, ...failure);
      report(responses, ...failure);
    },
  });
  responses.typed = undefined;
  responses.run++;
  void sendUnsent(flow, 'partial');
  void sendUnsent(flow, 'complete');
  changed();
  return flow;
}

function finish(responses: Responses, flow: Flow, result: SubmitResult, answers: Answers): void {
  const { options, host } = responses;
  const { form, progress } = flow;
  const { submissionId, ending = { title: enginePhrase(form, 'thanks') } } = result;
  const done: Screen = { status: 'done', form, submissionId, ending, values: progress.values };
  drop(responses, done);
  const mayRedirect =
    responses.running && call(options.onComplete, { submissionId, answers, ending }) !== false;
  const redirect = () =>
    void (mayRedirect && responses.tab && ending.redirectUrl && location.assign(ending.redirectUrl));
  // The callback may have restarted the form.
  if (responses.screen !== done) return;
  // Someone who has gone on to something else is not taken away from it.
  const isAttended = host.end?.(form, result, redirect) !== false && responses.running && !flow.isLeftOver;
  if (isAttended) done.focus = { to: 'heading' };
  responses.changed();
  if (isAttended && !ending.scheduler) redirect();
}
