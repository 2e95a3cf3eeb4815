// How far a respondent has come.
import type { Milestone } from './data-layer';
import type { Flow } from './flow-types';
import { parts } from './parts';
import { sourceOf } from './source';

export function pass(flow: Flow, milestone: Milestone): void {
  const { form, progress, tab } = flow;
  if (!tab) return;
  parts.campaigns?.announce(flow, milestone, tab.tracking);
  if (!form.countVisits || milestone === 'partial' || milestone === 'complete') return;
  flow.api.count?.({
    event: milestone,
    step: milestone === 'step' ? progress.stepIndex : undefined,
    formVersion: form.version,
    language: form.language,
    campaign: sourceOf(flow).utm.utm_campaign,
  });
}

/** Passes the step on show, once in a response however often its respondent goes back or reloads. */
export function reachStep(flow: Flow): void {
  const { progress } = flow;
  const { reached = [], stepIndex } = progress;
  if (reached.includes(stepIndex)) return;
  progress.reached = [...reached, stepIndex];
  pass(flow, 'step');
}
