import type { SubmitResult } from '@waybill/contracts';
import type { Field, Phase } from '@waybill/domain';
import type { FormApi, Submission } from './api';
import type { FormSnapshot } from './controller-types';
import type { FormState } from './form-state';
import type { Failure } from './reply';
import type { Retrier } from './retrier';
import type { Attachment } from './uploads/attachment';

interface Sender extends Retrier {
  sending?: boolean;
}

/**
 * A response that is being filled in. The engine is functions over such records, because a minifier shortens the names
 * of functions and not those of methods, and the SDK has a size limit.
 */
export interface Flow extends FormState, Record<Phase, Sender> {
  api: FormApi;
  /** They outlast the step on screen, so an upload goes on behind the Back button. */
  files: Attachment[];
  /** The errors on show, by key. */
  errors: Map<string, string>;
  notice?: string;
  /** Why the server refused the identity. Unlike a notice, no change of answers mends it. */
  refusal?: string;
  focus?: FormSnapshot['focus'];
  /** The respondent has asked to go on from these questions, and only uploads or failed files stand in the way. */
  held?: { fields: Field[]; waiting: boolean };
  changed: () => void;
  onStart: () => void;
  onStep: (event: { index: number }) => void;
  stored: (result: SubmitResult, submission: Submission) => void;
  failed: (phase: Phase, failure: Failure, retrying: boolean) => void;
}
