import { RULE_TOOL_LOADERS } from '@waybill/domain';
import { loadMissing, type Loaders } from './lazy-parts';
import { parts, type Parts } from './parts';

const LOADERS: Loaders<Parts> = {
  uploads: () => import('./uploads/file-actions'),
  answerRules: () => import('./answer-rules'),
  ...RULE_TOOL_LOADERS,
  continueLater: () => import('./continue-later'),
  campaigns: () => import('./campaigns'),
  carryOver: () => import('./carry-over'),
  solver: () => import('./proof-solver'),
};

export function loadParts(names?: readonly string[]): Promise<unknown> | undefined {
  return loadMissing(parts, LOADERS, names);
}

/** For a part whose failure to load must not stop the form. */
export async function loadIfPossible(name: keyof Parts): Promise<void> {
  await loadParts([name])?.catch(console.warn);
}
