// Makes what a link has saved the response on show.
import type { SavedProgress } from '@waybill/contracts';
import { answerOf, walkForm, type Answers } from '@waybill/domain';
import type { Flow } from '../flow-types';
import type { Progress } from '../progress-store';
import { resumedProgress, typedIn } from '../resume';
import { isSame, nextSend } from '../session-id';
import { identifying } from './identifying';
import { replaceAnswers } from './other-answers';
import { greet, type Engine } from './state';

function holdsAll(answers: Answers, wanted: Answers): boolean {
  return Object.entries(wanted).every(([key, answer]) => isSame(answer, answerOf(answers, key)));
}

/** In this version and language. Whatever this page prefills, the saved answers come first. */
function progressOf({ form, progress: here }: Flow, saved: SavedProgress): Progress {
  const { sessionId, opening, utm, attribution, proof, formVersion: version, unsentFiles = {} } = saved;
  const fresh = { ...here, values: { ...here.preset }, linked: {}, utm: {}, clickIds: undefined };
  const stored = {
    ...saved,
    version,
    unsentFiles,
    clickIds: attribution?.clickIds,
    isStarted: true,
    linked: {},
    unsent: {},
  };
  const progress = resumedProgress(form, fresh, stored, true) ?? fresh;
  const answers = identifying(form, walkForm(form, progress.values).answers);
  const lastSend = {
    ...nextSend(form, undefined, 'partial', answers),
    sessionId,
    // A link can be passed on.
    mayBeAnothers: true,
    resumed: { opening, utm, attribution, proof },
  };
  return { ...progress, linked: here.linked, lastSend };
}

export function adopt(engine: Engine, flow: Flow, saved: SavedProgress): void {
  const { form, progress: here } = flow;
  const progress = progressOf(flow, saved);
  // This tab has gone further with the same response.
  const isAhead = here.lastSend?.sessionId === saved.sessionId && holdsAll(here.values, typedIn(progress));
  const next = isAhead
    ? flow
    : replaceAnswers(engine, flow, progress, !holdsAll(progress.values, typedIn(here)));
  if (next) greet(next, isAhead || saved.formVersion === form.version ? 'linkOpened' : 'linkOpenedChanged');
  if (saved.language !== form.language && form.features?.includes('languages'))
    engine.controller.setLanguage(saved.language);
}
