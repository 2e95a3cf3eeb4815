import type { Submission, Transport } from './api';
import type { Tracking } from './controller-types';
import type { ProgressStore } from './progress-store';
import type { Failure } from './reply';
import type { Signer } from './signer';

/** What a browser tab keeps of one form, for each person who uses it. A preview has none of this. */
export interface Tab extends ProgressStore {
  form: string;
  signer: Signer;
  tracking: readonly Tracking[];
  submit: Transport;
  failed: (phase: Submission['phase'], failure: Failure, retrying: boolean) => void;
}
