import { WEBHOOK_TIMEOUT, type ReceivedResponse } from '@waybill/contracts';
import { SECOND } from '@waybill/domain';
import { cut, keptRequestBody } from '../connections/call-log';
import { textMask, type TextMask } from '../echoes/text-mask';
import { KEPT_BODY_BYTES, type HttpClient } from '../http/http-client';
import { jsonIn } from '../http/reply-body';
import type { Outcome } from '../outcome';
import { classify, excerpt } from '../receivers/classify';
import { maskResponse, secretsInHeader } from '../receivers/masking';
import { deliveredWith } from '../warnings';
import type { BuiltRequest } from './build-request';
import type { RequestPlan } from './plan';
import { unmetRule } from './reply-rule';
import { secretsOf } from './secrets';

/** A template may have changed since, so each attempt keeps its own body. */
const KEPT_REQUEST_BYTES = 256 * 1024;
const LARGEST_JUDGED_REPLY = 1024 * 1024;
const TOO_LONG_TO_JUDGE = 'The reply was too long to test against the rule.';

function kept(reply: ReceivedResponse, mask: TextMask): ReceivedResponse {
  const { body, truncated } = cut(reply.body, KEPT_BODY_BYTES);
  return maskResponse({ ...reply, body, truncated: truncated || reply.truncated }, mask);
}

/** `reply` is whole and `response` is what may be shown of it. */
function judge(
  plan: RequestPlan,
  reply: ReceivedResponse,
  response: ReceivedResponse,
  mask: TextMask,
): Outcome {
  const { method, replyRule, redirectIsDelivered = false } = plan;
  const json = replyRule || plan.classify ? jsonIn(reply.body) : undefined;
  const own = plan.classify?.(response, json);
  if (own) return { ...own, detail: own.detail && mask(own.detail) };
  const credentials = 'the sign-in and any headers';
  const outcome = classify(response, { method, credentials, redirectIsDelivered }, Date.now());
  if (!replyRule || response.status >= 300) return outcome;
  // An API's errors are short, and sending again would most likely make a second copy.
  if (reply.truncated) return deliveredWith(TOO_LONG_TO_JUDGE);
  const problem = unmetRule(replyRule, reply, json);
  return problem ? { type: 'retry', problem, detail: excerpt(response) } : outcome;
}

/** Sends a request once, and tells what came of it. */
export async function exchange(
  http: HttpClient,
  plan: RequestPlan,
  built: BuiltRequest,
  { signal, token }: { signal: AbortSignal; token?: string },
): Promise<Outcome> {
  const signIn = token === undefined ? undefined : { authorization: `Bearer ${token}` };
  const result = await http.send({
    method: plan.method,
    url: built.url,
    headers: { ...built.headers, ...signIn },
    body: built.body,
    timeoutMs: (plan.timeoutSeconds ?? WEBHOOK_TIMEOUT.default) * SECOND,
    mostBodyBytes: plan.replyRule || plan.classify ? LARGEST_JUDGED_REPLY : undefined,
    statusDecides: !plan.replyRule,
    hasTrustedHost: plan.hasTrustedHost,
    signal,
  });

  const { timedOut } = result;
  const request = { ...built.masked, body: keptRequestBody(built.masked.body, KEPT_REQUEST_BYTES) };
  if (!result.response)
    return { type: 'retry', problem: result.problem, timedOut, transcript: { request, response: null } };
  const sent = Object.values({ ...built.secretHeaders, ...signIn }).flatMap(secretsInHeader);
  const mask = textMask([...new Set([...secretsOf(plan), ...sent])]);
  const response = kept(result.response, mask);
  const outcome = judge(plan, result.response, response, mask);
  return {
    ...(outcome.type === 'delivered' ? deliveredWith(built.warning, outcome.warning) : outcome),
    httpStatus: response.status,
    timedOut,
    transcript: { request, response },
  };
}
