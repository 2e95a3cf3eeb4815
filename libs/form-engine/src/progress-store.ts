// Keeps progress in sessionStorage, which ends with the tab, so a shared device does not keep a stranger's answers.
import type { Answers, Field, Phase } from '@waybill/domain';
import type { Submission } from './api';
import type { LastSend } from './session-id';
import { readStored, writeStored } from './storage';
import type { UnsentFile } from './uploads/attachment';

export type Question = Pick<Field, 'key' | 'type' | 'label'>;

/** What survives a reload. */
export interface Progress {
  version: number;
  stepIndex: number;
  /** As typed, valid or not. */
  values: Answers;
  /** By field key. Files that are stored are among the `values`. */
  unsentFiles: Record<string, UnsentFile[]>;
  utm: Record<string, string>;
  clickIds?: Record<string, string>;
  /** The language in which `values` were typed. */
  language?: string;
  isStarted?: boolean;
  /** The steps that have been counted. */
  reached?: number[];
  /** What `values` are answers to. */
  questions: Question[];
  /** What links and the `prefill` attribute have given so far. */
  linked: Answers;
  /** The values that the form began with. */
  preset?: Answers;
  lastSend?: LastSend;
  /** Submissions that the server has neither stored nor refused yet. */
  unsent: Partial<Record<Phase, Submission>>;
}

export interface ProgressStore {
  key: string;
  /** False where progress may have come from elsewhere: a copied or restored tab, or another page. */
  reloaded: boolean;
  /** Whose progress is read and written: the `sub` of their token, or undefined for nobody known. */
  owner?: string;
  /** What it last read or wrote. */
  seen?: string;
  /** Set to free the key for the next to show this form, which calls it. Until then, saving still works. */
  stop?: () => void;
}

/** The store that took each key last in this page. */
const holders = new Map<string, ProgressStore>();

export function openStore(form: string, copy = 0): ProgressStore {
  const key = `waybill:${form}:${copy}`;
  const holder = holders.get(key);
  // The same form twice on a page is two responses.
  if (holder && !holder.stop) return openStore(form, copy + 1);
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const store = { key, reloaded: !holder && navigation?.type === 'reload' };
  holder?.stop?.();
  holders.set(key, store);
  return store;
}

function slotOf({ key, owner }: ProgressStore): string {
  return owner ? `${key}:${owner}` : key;
}

/** The person whose progress was saved last. Nobody else's can hold anything unsent. */
export function lastOwner({ key }: ProgressStore): string | undefined {
  return readStored(`${key}:`);
}

/** Whether another page of this tab has carried on since this one last read or wrote. */
export function changedElsewhere(store: ProgressStore): boolean {
  return JSON.stringify(readStored(slotOf(store))) !== store.seen;
}

export function loadProgress(store: ProgressStore): Progress | undefined {
  const saved = readStored<Progress>(slotOf(store));
  store.seen = JSON.stringify(saved);
  return saved?.unsent && saved;
}

/** Without progress, it clears what was saved. */
export function saveProgress(store: ProgressStore, progress?: Progress): void {
  const { key, owner } = store;
  if (holders.get(key) !== store) return;
  writeStored(slotOf(store), progress);
  if (owner) writeStored(`${key}:`, progress && owner);
  store.seen = JSON.stringify(progress);
}
