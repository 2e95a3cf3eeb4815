// The ways a call to any provider fails. Summaries reach alerts, so they hold only our own words.
import { MINUTE, type Problem } from '@waybill/domain';
import { retryAfterMs } from '../http/retry-after';
import type { Outcome } from '../outcome';
import type { ProviderReply } from './provider-messages';

export type Failure = Outcome & {
  problem: Problem;
  /** The provider may have done the work all the same, so look before repeating a write. */
  mayHaveLanded?: boolean;
};

/** Thrown by a call, so that an attempt's calls read straight through. */
export class CallFailed extends Error {
  constructor(
    readonly failure: Failure,
    readonly reply?: ProviderReply,
  ) {
    super(failure.problem.summary);
  }
}

export const CUT_OFF: Failure = { type: 'retry', problem: { code: 'cut_off', summary: 'Waybill stopped.' } };

type Named = { title: string };

/** Marks the connection, unless renewing its token cures it. */
export function unusableCredential({ title }: Named, code: string, summary: string): Failure {
  const advice = `Reconnect ${title} in the form's Settings, then press "Retry now".`;
  return { type: 'reauthorize', problem: { code, summary, advice } };
}

/** Stored problems are known by their advice, since their codes are each provider's own. */
export function isUnusableCredential({ advice }: Problem): boolean {
  return /^Reconnect .+ in the form's Settings/.test(advice ?? '');
}

export function rateLimited({ title }: Named, reply: ProviderReply, usualWaitMs = MINUTE): Failure {
  return {
    type: 'rate_limited',
    waitMs: retryAfterMs(reply.headers['retry-after'], Date.now()) ?? usualWaitMs,
    holdsConnection: true,
    problem: {
      code: 'rate_limited',
      summary: `${title} asked Waybill to slow down.`,
      advice: 'Deliveries go on by themselves after the wait.',
    },
  };
}

export function outage({ title }: Named, code: string, summary: string): Failure {
  const advice = `Check ${title}'s status page, and that Waybill's server can reach ${title}. Then retry.`;
  return { type: 'retry', mayHaveLanded: true, problem: { code, summary, advice } };
}

export function unreadable(provider: Named): Failure {
  return outage(
    provider,
    'unreadable_reply',
    `The answer from ${provider.title} was not what its API sends.`,
  );
}

export function failureByStatus(provider: Named, reply: ProviderReply): Failure | undefined {
  const { status } = reply;
  if (status >= 200 && status < 300) return undefined;
  if (status === 429) return rateLimited(provider, reply);
  const code = `http_${status}`;
  if (status === 401)
    return unusableCredential(provider, code, `${provider.title} does not accept the credential (HTTP 401).`);
  const summary = `${provider.title} answered HTTP ${status}.`;
  if (status >= 500) return outage(provider, code, summary);
  return { type: 'retry', problem: { code, summary, advice: 'Open the delivery to see what it said.' } };
}
