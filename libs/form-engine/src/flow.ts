// Takes a respondent from step to step, until the server has stored the response.
import { answerOf, coreOf, isHidden, enginePhrase, type Field, type Phase } from '@waybill/domain';
import type { Flow } from './flow-types';
import { read, routeOf, save, withdrawComplete } from './form-state';
import { parts } from './parts';
import { refusalPhrase, type Failure } from './reply';
import { send } from './sender';
import { filesOf, hasFailed, isUploading } from './uploads/attachment';
import { reachStep } from './visit';

export function statusOf({ complete, held, progress }: Flow): 'filling' | 'waiting' | 'sending' | 'retrying' {
  if (complete.sending) return 'sending';
  if (held?.waiting) return 'waiting';
  return progress.unsent.complete ? 'retrying' : 'filling';
}

export function forward(flow: Flow): void {
  const { stepIndex: from, values } = flow.progress;
  // A box that was seen and left unticked is a "no".
  for (const field of seenFields(flow)) {
    if (coreOf(field).kind === 'boolean') values[field.key] = answerOf(values, field.key) || false;
  }
  const next = routeOf(flow).find(({ index }) => index > from);
  const isStopped = pointAt(flow, errorsOf(flow), next?.index);
  if (isStopped || seenFields(flow).some(({ key }) => isUploading(filesOf(flow, key)))) return hold(flow);
  flow.held = undefined;
  if (!next) {
    flow.refusal = '';
    return send(flow, 'complete');
  }
  // The partial submit point counts as passed even when logic skips its step.
  if (flow.form.steps.slice(from, next.index).some((step) => step.partialSubmit)) send(flow, 'partial');
  goTo(flow, next.index);
}

export function back(flow: Flow): void {
  const previous = routeOf(flow)
    .filter(({ index }) => index < flow.progress.stepIndex)
    .at(-1);
  if (!previous) return;
  withdraw(flow);
  goTo(flow, previous.index);
}

/** Someone who is changing their answers decides for themselves when to send them again. */
export function withdraw(flow: Flow): void {
  withdrawComplete(flow);
  flow.notice = flow.held = undefined;
}

/** Leaves behind what belonged to the step on show. */
export function turnTo(flow: Flow, index: number): void {
  flow.progress.stepIndex = index;
  flow.errors.clear();
  flow.notice = flow.held = undefined;
}

/** What stops the respondent, by key. A file that failed needs a decision, and one on its way counts as an answer. */
export function errorsOf(flow: Flow): Map<string, string> {
  const { shown, problems } = read(flow);
  const errors = new Map<string, string>();
  for (const { key, problem, values, message } of problems) {
    if (!isUploading(filesOf(flow, key)))
      errors.set(key, message ?? enginePhrase(flow.form, problem, values));
  }
  for (const { key } of shown.flatMap(({ fields }) => fields)) {
    if (hasFailed(filesOf(flow, key))) errors.set(key, enginePhrase(flow.form, 'fileUndecided'));
  }
  return errors;
}

/** An error goes once it is mended, and none appears or changes mid-word. */
export function mendErrors(flow: Flow): void {
  let now: Map<string, string> | undefined;
  for (const key of flow.errors.keys()) {
    const message = (now ??= errorsOf(flow)).get(key);
    if (!message) flow.errors.delete(key);
    else if (answerOf(flow.progress.unsentFiles, key)) flow.errors.set(key, message);
  }
}

export function showFailure(flow: Flow, phase: Phase, failure: Failure, retrying: boolean): void {
  const { goneFiles, errors: refused = [], form = flow.form } = failure;
  const words = enginePhrase(form, retrying ? 'retrying' : (refusalPhrase(failure) ?? 'sendFailed'));
  if (failure.identity) {
    flow.refusal = words;
    flow.notice = '';
  } else if (phase === 'complete') {
    if (goneFiles) parts.uploads?.loseFiles(flow, goneFiles);
    const errors = goneFiles ? errorsOf(flow) : new Map<string, string>();
    for (const { field, message } of refused) {
      const key = field.replace(/^answers\./, '');
      if (!errors.has(key)) errors.set(key, message);
    }
    flow.notice = pointAt(flow, errors) ? '' : words;
    if (goneFiles && hasFailed(flow.files)) hold(flow);
  }
}

/** The questions on the way here, this step's included. */
export function seenFields(flow: Flow): Field[] {
  return routeOf(flow).flatMap(({ index, fields }) => (index <= flow.progress.stepIndex ? fields : []));
}

/** Remembers the wish to go on, unless something other than a file is wrong. */
function hold(flow: Flow): void {
  const [fields, errors] = [seenFields(flow), errorsOf(flow)];
  const faulty = fields.filter(({ key }) => errors.has(key));
  const onlyFiles = faulty.every(({ key }) => hasFailed(filesOf(flow, key)));
  flow.held = onlyFiles ? { fields, waiting: faulty.length === 0 } : undefined;
}

function goTo(flow: Flow, index: number): void {
  turnTo(flow, index);
  reachStep(flow);
  save(flow);
  flow.focus = { to: 'heading' };
  flow.onStep({ index });
}

/** Shows the first step, of those before `end`, that has one of these errors. False if none has. */
function pointAt(flow: Flow, errors: Map<string, string>, end = Infinity): boolean {
  for (const { index, fields } of routeOf(flow)) {
    const keys = fields.filter((field) => !isHidden(field) && errors.has(field.key)).map(({ key }) => key);
    if (index >= end || !keys[0]) continue;
    if (index !== flow.progress.stepIndex) goTo(flow, index);
    flow.errors = new Map([...errors].filter(([key]) => keys.includes(key)));
    flow.focus = { to: 'field', key: keys[0] };
    return true;
  }
  return false;
}
