import { RULE_TOOL_LOADERS } from '@waybill/domain';
import { loadMissing, type Loaded } from './lazy-parts';

/** The engine's code that a plain form does without. One that is named for a `Feature` loads with the form. */
const LOADERS = {
  uploads: () => import('./uploads/file-actions'),
  answerRules: () => import('./answer-rules'),
  ...RULE_TOOL_LOADERS,
  continueLater: () => import('./continue-later'),
  campaigns: () => import('./campaigns'),
  carryOver: () => import('./carry-over'),
  solver: () => import('./proof-solver'),
};

/** Those that have loaded so far, for every form of the page. */
export const parts: Loaded<typeof LOADERS> = {};

export function loadParts(names?: readonly string[]): Promise<unknown> | undefined {
  return loadMissing(parts, LOADERS, names);
}

/** For a part whose failure to load must not stop the form. */
export async function loadIfPossible(name: keyof typeof LOADERS): Promise<void> {
  await loadParts([name])?.catch(console.warn);
}
