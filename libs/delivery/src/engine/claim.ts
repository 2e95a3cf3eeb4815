import type { Outcome, Progress } from '@waybill/destinations';
import { SECOND, type DeliveryEvent, type Problem } from '@waybill/domain';
import type { Release } from '@waybill/runtime';
import type { Target } from '../outbox/arrivals';

export const LEASE_MS = 15 * SECOND;
export const LONGEST_POSTPONEMENT_MS = 60 * SECOND;

/** A due delivery, by ids and sizes alone. Its answers are read only once it has been claimed. */
export interface Candidate {
  deliveryId: string;
  /** Null when the response has been deleted. */
  revisionId: string | null;
  /** Null when that revision is not there. */
  answerBytes: number | null;
  formVersion: number | null;
  definitionBytes: number;
  /** Its latest attempts that ended with no result. */
  interruptions: number;
}

/** A candidate for whose attempt there is room in the memory budget. */
export interface Reserved extends Candidate {
  releaseMemory: Release;
}

/** The right to make one attempt at a delivery, for as long as the lease is renewed. */
export interface Claim extends Reserved {
  /** Fresh for each claim. Only its holder can renew or settle. */
  token: string;
  attemptNumber: number;
  /** Since the delivery was first queued. */
  waitedMs: number;
  submissionId: string | null;
  event: DeliveryEvent;
  resend: number;
  /** A person ticked its destination in Re-send. */
  chosen: boolean;
  /** It goes only to the targets that lack the response. */
  onlyIfMissing: boolean;
  progress: Progress | null;
  /** It counts against a rate limit. */
  holdsSlots?: true;
}

export interface Finished {
  claim: Claim;
  /** Null when we cut the attempt off ourselves. */
  outcome: Outcome | null;
  /** It never began, so it does not count as an attempt. */
  unsent?: true;
  /** It never began because the delivery no longer applies. */
  skipReason?: Problem;
  /** The targets that have the response after this attempt. */
  reached?: Target[];
  /** The destination's config as the attempt used it. */
  sealedConfig?: string;
  /** It goes back to be due only after this long. */
  postponedMs?: number;
  startedAt: number;
  durationMs: number;
}

export function postponed(claim: Claim, waitMs: number): Finished {
  return { postponedMs: Math.min(waitMs, LONGEST_POSTPONEMENT_MS), ...unsent(claim) };
}

export function unsent(claim: Claim, skipReason?: Problem): Finished {
  return { claim, outcome: null, unsent: true, skipReason, startedAt: 0, durationMs: 0 };
}

/** Nothing in it gives a reason to slow down. */
export function wentWell({ outcome, skipReason }: Finished): boolean {
  return outcome?.type === 'delivered' || skipReason !== undefined;
}
