import { MASK, type ReceivedResponse, type SentRequest } from '@waybill/contracts';
import { KEPT_BODY_BYTES } from '../http/http-client';
import type { Outcome } from '../outcome';
import { echoMask } from '../receivers/masking';
import type { Exchange } from './provider-http';

const MOST_CALLS = 20;
const KEPT_REQUEST_BYTES = 4 * KEPT_BODY_BYTES;
const WITHHELD = '(Not kept: it can hold other responses.)';

export function cut(body: string, bytes: number): { body: string; truncated: boolean } {
  if (Buffer.byteLength(body) <= bytes) return { body, truncated: false };
  const kept = Buffer.from(body.slice(0, bytes)).subarray(0, bytes);
  return { body: new TextDecoder().decode(kept, { stream: true }), truncated: true };
}

export function keptRequestBody(sent: string, bytes = KEPT_REQUEST_BYTES): string {
  const { body, truncated } = cut(sent, bytes);
  return truncated ? `${body}… (cut here; it was sent whole)` : body;
}

/** An attempt's calls as its transcript shows them: masked, and cut to size. */
export class CallLog {
  private readonly calls: { request: SentRequest; response: ReceivedResponse | null }[] = [];

  add({ sent, reply }: Exchange, token: string, withheld: boolean | 'result' = false): void {
    const request = {
      method: sent.method,
      url: sent.url.replaceAll(token, MASK),
      headers: { ...sent.headers, ...(sent.headers.authorization && { authorization: MASK }) },
      body: withheld === true && sent.body ? WITHHELD : keptRequestBody(sent.body),
    };
    const masked = reply && echoMask([token])(reply);
    const response = masked && {
      status: masked.status,
      headers: masked.headers,
      ...cut(
        withheld === true || (withheld && masked.status < 300) ? WITHHELD : masked.body,
        KEPT_BODY_BYTES,
      ),
    };
    this.calls.push({ request, response });
  }

  get summary(): Pick<Outcome, 'transcript' | 'httpStatus'> {
    const last = this.calls.at(-1);
    if (!last) return {};
    return {
      transcript: { ...last, earlier: this.calls.slice(-MOST_CALLS, -1) },
      httpStatus: last.response?.status,
    };
  }
}
