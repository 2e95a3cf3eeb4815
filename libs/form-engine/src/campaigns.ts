import type { Tracking } from './controller-types';
import type { Flow } from './flow-types';
import type { Milestone, Source } from './visit';

/** The page has allowed these, and no others. */
export function follow(_tracking: readonly Tracking[]): void {}

/** Adds what the page has allowed to be known of where a respondent came from. */
export function widen(source: Source, _tracking: readonly Tracking[]): Source {
  return source;
}

export function announce(_flow: Flow, _milestone: Milestone, _tracking: readonly Tracking[]): void {}
