import { ApiError, hasStatus } from '@waybill/api-client';
import type { Draft } from '@waybill/contracts';
import type { FormDefinition } from '@waybill/domain';
import { asError } from '../../../api/as-error';
import { toSnapshot } from './snapshot';

export interface DraftStore {
  read(): Promise<Draft>;
  write(definition: FormDefinition, editCount: number): Promise<Draft>;
}

/** Sends snapshots one at a time, each on top of the last draft it saw. It keeps no timers. */
export class Autosave {
  /** The colleague's draft that stands in the way, until the person chooses. */
  conflict: Draft | undefined;
  /** Why the latest try failed. */
  failure: Error | undefined;
  private confirmed: string | undefined;
  /** Sent, with no answer. The server may have it, so it goes again before anything newer. */
  private doubtful: string | undefined;
  private sending: Promise<void> | undefined;

  constructor(
    private readonly store: DraftStore,
    private readonly current: () => string,
    /** The draft that our edits build on. */
    public base: Draft,
  ) {
    this.confirmed = toSnapshot(base.definition);
  }

  get unsaved(): boolean {
    return this.doubtful !== undefined || this.current() !== this.confirmed;
  }

  /** Whether trying again, unchanged, could mend the failure. */
  get mayRecover(): boolean {
    const { failure } = this;
    return (
      failure instanceof ApiError && (failure.status === 0 || failure.status === 429 || failure.status >= 500)
    );
  }

  /** Resolves once all is saved, or a try has failed. Never rejects. */
  flush(): Promise<void> {
    return (this.sending ??= this.sendAll().finally(() => (this.sending = undefined)));
  }

  /** Carries on from this draft, whether our snapshot is about to equal it or to replace it. */
  rebase(draft: Draft): void {
    this.base = draft;
    this.confirmed = toSnapshot(draft.definition);
    this.conflict = this.failure = this.doubtful = undefined;
  }

  /** For edits that were made on an earlier visit, when the draft had this count. */
  resume(editCount: number): void {
    this.base = { ...this.base, editCount };
    this.confirmed = undefined;
  }

  private async sendAll(): Promise<void> {
    try {
      while (this.unsaved && !this.conflict) await this.send(this.doubtful ?? this.current());
      this.failure = undefined;
    } catch (error) {
      this.failure = asError(error);
      if (!this.mayRecover) this.doubtful = undefined;
    }
  }

  private async send(snapshot: string): Promise<void> {
    this.doubtful = snapshot;
    try {
      this.base = await this.store.write(JSON.parse(snapshot) as FormDefinition, this.base.editCount);
      this.confirmed = snapshot;
      this.doubtful = undefined;
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      this.conflict = await this.store.read();
    }
  }
}
