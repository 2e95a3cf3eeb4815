import { STATUS_CODES } from 'node:http';
import type { ReceivedResponse } from '@waybill/contracts';
import { ERROR_LENGTH_LIMIT } from '@waybill/domain';
import { retryAfterMs } from '../http/retry-after';
import type { Outcome } from '../outcome';

/** What comes before the receiver's own words in an error. */
export const IT_SAID = 'It said: ';
export const REDIRECTED_TO = 'Redirected to ';

/** What was asked of the receiver. */
export interface Asked {
  method: string;
  /** What to check when it refuses access. */
  credentials: string;
  redirectIsDelivered: boolean;
}

function adviceFor(status: number, { method, credentials }: Asked): string {
  if (status === 401 || status === 403) return `Check ${credentials} that the receiver expects.`;
  if ([404, 405, 410].includes(status))
    return `Check the address in Settings: nothing there takes a ${method}.`;
  if (status === 429)
    return 'The receiver wants fewer requests. Lower the concurrency in Settings if this keeps happening.';
  if (status >= 500) return 'The fault is in the receiver. Look in its logs, mend it, then retry.';
  return 'The receiver turned the request down. Open the delivery to see what it said.';
}

/** An error page's markup says nothing in one line; the transcript has it whole. */
export function excerpt({ body, headers }: ReceivedResponse): string | undefined {
  if (headers['content-type']?.includes('html')) return undefined;
  const said = body.slice(0, ERROR_LENGTH_LIMIT).replace(/\s+/g, ' ').trim();
  return said ? IT_SAID + said : undefined;
}

export function classify(response: ReceivedResponse, asked: Asked, now: number): Outcome {
  const { status, headers } = response;
  const isRedirect = [301, 302, 303, 307, 308].includes(status);
  if ((status >= 200 && status < 300) || (isRedirect && asked.redirectIsDelivered))
    return { type: 'delivered' };

  if (isRedirect) {
    const problem = {
      code: 'redirected',
      summary: `The receiver answered with a redirect (HTTP ${status}), which is never followed.`,
      advice:
        'Put the final address in Settings. If the receiver does its work and then redirects, tick "A redirect counts as delivered".',
    };
    return {
      type: 'retry',
      problem,
      detail: headers.location && REDIRECTED_TO + headers.location.slice(0, ERROR_LENGTH_LIMIT),
    };
  }

  const named = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const problem = {
    code: `http_${status}`,
    summary: `The receiver answered ${named}.`,
    advice: adviceFor(status, asked),
  };
  const waitMs = status === 429 ? retryAfterMs(headers['retry-after'], now) : null;
  const detail = excerpt(response);
  return waitMs === null
    ? { type: 'retry', problem, detail }
    : { type: 'rate_limited', problem, waitMs, detail };
}
