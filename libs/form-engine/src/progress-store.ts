import type { Answers, Phase } from '@waybill/domain';
import type { Submission } from './api';
import type { Question } from './carry-over';
import type { LastSend } from './session-id';
import { readStored, writeStored } from './storage';
import type { UnsentFile } from './uploads/attachment';

/** What survives a reload. */
export interface Progress {
  version: number;
  stepIndex: number;
  /** As typed, valid or not. */
  values: Answers;
  /** By field key. Files that are stored are among the `values`. */
  unsentFiles?: Record<string, UnsentFile[]>;
  utm: Record<string, string>;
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

/** The store that took each key last in this page. */
const holders = new Map<string, ProgressStore>();

function pageWasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return navigation?.type === 'reload';
}

/**
 * Keeps progress in sessionStorage, which ends with the tab, so a shared device does not keep a
 * stranger's answers. Storage may be blocked or full; then only resuming is lost.
 */
export class ProgressStore {
  /** False where progress may have come from elsewhere: a copied or restored tab, or another page. */
  readonly reloaded: boolean;
  /** Whose progress is read and written: the `sub` of their token, or undefined for nobody known. */
  owner: string | undefined;
  private readonly key: string;
  private lastSeen: string | undefined;
  private onTakenOver: (() => void) | undefined;

  constructor(formId: string) {
    // The same form twice on a page is two responses.
    const isInUse = (key: string) => holders.has(key) && !holders.get(key)?.onTakenOver;
    let copy = 0;
    while (isInUse(`waybill:${formId}:${copy}`)) copy++;
    this.key = `waybill:${formId}:${copy}`;
    this.reloaded = !holders.has(this.key) && pageWasReloaded();
    holders.get(this.key)?.onTakenOver?.();
    holders.set(this.key, this);
  }

  /** The person whose progress was saved last. Nobody else's can hold anything unsent. */
  get lastOwner(): string | undefined {
    return readStored(`${this.key}:`);
  }

  /** Whether another page of this tab has carried on since this one last read or wrote. */
  get changedElsewhere(): boolean {
    return JSON.stringify(readStored(this.slot)) !== this.lastSeen;
  }

  load(): Progress | undefined {
    const saved = readStored<Progress | OldProgress>(this.slot);
    this.lastSeen = JSON.stringify(saved);
    if (!saved?.values || !saved.utm) return undefined;
    return 'sessionId' in saved ? upgraded(saved) : saved;
  }

  /** Undefined clears it. */
  save(progress: Progress | undefined): void {
    if (holders.get(this.key) !== this) return;
    writeStored(this.slot, progress);
    if (this.owner) writeStored(`${this.key}:`, progress && this.owner);
    this.lastSeen = JSON.stringify(progress);
  }

  /** Frees the key for the next to show this form; until one does, saving still works. Undefined holds it again. */
  release(onTakenOver: (() => void) | undefined): void {
    this.onTakenOver = onTakenOver;
  }

  private get slot(): string {
    return this.owner ? `${this.key}:${this.owner}` : this.key;
  }
}

/** As release 0.1.0 saves it, in a tab that stays open across an upgrade. */
interface OldProgress extends Pick<Progress, 'version' | 'stepIndex' | 'values' | 'utm'> {
  sessionId: string;
  partialOwed: boolean;
}

function upgraded({ sessionId, partialOwed, ...progress }: OldProgress): Progress {
  const { values: answers, version: formVersion, utm } = progress;
  return {
    ...progress,
    questions: [],
    linked: {},
    lastSend: { sessionId, phase: 'partial', answers },
    unsent: partialOwed ? { partial: { sessionId, phase: 'partial', answers, formVersion, utm } } : {},
  };
}
