import type { Trigger } from './state';

/** A destination's wish for the partial responses that nobody finishes. */
export interface AbandonedTrigger {
  /** Since the respondent last did anything that reached the server. */
  afterMinutes: number;
  /** It takes nothing else, whatever its kind or its `triggerOn` says. */
  only: boolean;
}

/** Thirty days. */
export const LONGEST_ABANDONED_MINUTES = 43_200;

/** A sheet's row and a Notion page stand for a finished response, and there is one for each. */
export function canTakeAbandoned(kind: string): boolean {
  return kind !== 'sheets' && kind !== 'notion';
}

/** All of a destination's triggers, given those of its kind. */
export function triggersWith(ofKind: Trigger[], abandoned: AbandonedTrigger | null | undefined): Trigger[] {
  if (!abandoned) return ofKind;
  return abandoned.only ? ['abandoned'] : [...ofKind, 'abandoned'];
}
