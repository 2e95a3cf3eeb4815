// Where a respondent came from, and how far they have come.
import { withoutQuery } from '@waybill/domain';
import type { Milestone } from './data-layer';
import type { Flow } from './flow-types';
import type { FormState } from './form-state';
import { parts } from './parts';
import type { Source } from './source';

export { clickIdsIn } from './source';

/** What the server counts. Nothing in it tells one visitor from another. */
export interface Count {
  event: 'view' | 'start' | 'step';
  /** The step's place in that version, from 0. */
  step?: number;
  formVersion: number;
  language?: string;
  campaign?: string;
}

export function sourceOf({ progress: { utm, clickIds }, tab }: FormState): Source {
  if (!tab) return { utm, attribution: {} };
  const [page, referrer] = [location.href, document.referrer].map(withoutQuery);
  const source = { utm, attribution: { page, referrer, clickIds } };
  return parts.campaigns?.widen(source, tab.tracking) ?? source;
}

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
