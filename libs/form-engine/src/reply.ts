import type { ProblemDetails } from '@waybill/contracts';
import type { EnginePhrase } from '@waybill/domain';

export type Refusal = Partial<Pick<ProblemDetails, 'detail' | 'errors' | 'form' | 'goneFiles' | 'identity'>>;

export interface Failure extends Refusal {
  ok: false;
  /** 0 when no answer came from Waybill. */
  status: number;
  retryAfter?: number;
}

export type Reply<Body> = { ok: true; body: Body } | Failure;

export const NO_REPLY: Failure = { ok: false, status: 0 };

export function failureOf(status: number, refusal: Refusal, retryAfter: string | null): Failure {
  return { ...refusal, ok: false, status, retryAfter: Number(retryAfter) || undefined };
}

const REFUSALS: Record<number | string, EnginePhrase> = {
  403: 'notFound',
  404: 'notFound',
  410: 'closed',
  413: 'tooLarge',
  missing: 'signInRequired',
  invalid: 'identityInvalid',
  expired: 'identityExpired',
  already_responded: 'alreadyResponded',
};

export function refusalPhrase({ status, identity }: Failure): EnginePhrase | undefined {
  return REFUSALS[identity ?? status];
}

/** The answers need a new session. A person who has responded already would be refused under any. */
export function isSessionClosed(reply: Reply<unknown>): boolean {
  return !reply.ok && reply.status === 409 && !reply.identity;
}
