// For the pages of an app that have no form. Their code loads on the first call.
import type { Tracking } from './controller-types';
import { loadIfPossible, parts } from './parts';

const FIRST_TOUCH: Tracking[] = ['first-touch'];

/** Keeps this visit's campaign tags, click IDs and outside referrer for 30 days. Call it in a browser, with consent. */
export async function rememberFirstTouch(): Promise<void> {
  await loadIfPossible('campaigns');
  parts.campaigns?.follow(FIRST_TOUCH);
}

/** Call it when consent is withdrawn. */
export async function forgetFirstTouch(): Promise<void> {
  await loadIfPossible('campaigns');
  parts.campaigns?.follow([], FIRST_TOUCH);
}
