import type { ReceivedResponse, SentRequest } from '@waybill/contracts';
import type { Verdict } from '@waybill/domain';

export interface Transcript {
  /** The body is left out by a kind that can rebuild it from the payload. Secret values are masked. */
  request: Omit<SentRequest, 'body'> & { body?: string };
  response: ReceivedResponse | null;
  /** The attempt's calls before this one, oldest first. */
  earlier?: { request: SentRequest; response: ReceivedResponse | null }[];
}

/** The parts of a delivery that are done, in the kind's own terms. It must hold no answers. */
export type Progress = Record<string, unknown>;

export type Outcome = Verdict & {
  /** The other side's own words. They may echo answers, so they reach no alert and are erased with the response. */
  detail?: string;
  httpStatus?: number;
  timedOut?: boolean;
  /** On a rate limit: the quota is the connection's, so all its destinations wait. */
  holdsConnection?: boolean;
  /** On a delivered outcome: what was shortened, dropped or is uncertain, in our own words. */
  warning?: string;
  transcript?: Transcript;
  /** Handed to the next attempt, which resumes from it. */
  progress?: Progress;
};

/** Nothing was sent, as another delivery is writing to the same record. It goes again shortly, and uses no attempt. */
export interface Busy {
  type: 'busy';
  /** Until its turn. The engine allows a minute at most. */
  waitMs: number;
}
