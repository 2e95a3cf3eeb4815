import { SECOND } from '@waybill/domain';
import { DateTime } from 'luxon';
import { z } from 'zod';
import {
  CallFailed,
  failureByStatus,
  rateLimited,
  unusableCredential,
  type Failure,
} from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { ProviderReply } from '../connections/provider-messages';
import { SCOPES } from './api';

const HUBSPOT = { title: 'HubSpot' };
const LOCKED = 423;
const MIGRATING = 477;

/** Codes go into summaries, and so into alerts; anything that could be an echoed answer is dropped. */
const code = z
  .string()
  .regex(/^[A-Z_]{1,60}$/)
  .optional()
  .catch(undefined);
const contextSchema = z
  .object({ propertyName: z.union([z.string(), z.array(z.string())]).default([]) })
  .catch({ propertyName: [] });
const errorSchema = z
  .object({
    message: z.string().optional(),
    category: code,
    policyName: code,
    errors: z
      .array(z.object({ code, errorType: code, message: z.string().optional(), context: contextSchema }))
      .catch([]),
  })
  .catch({ errors: [], category: undefined, policyName: undefined });

export const errorOf = ({ json }: ProviderReply) => errorSchema.parse(json);

export function answered(error: unknown, status: number): error is CallFailed & { reply: ProviderReply } {
  return error instanceof CallFailed && error.reply?.status === status;
}

/** The code for each property that a 400 objects to. Validation rules and unique values name it in prose alone. */
export function objections(reply: ProviderReply): Map<string, string> {
  if (reply.status !== 400) return new Map();
  const { errors, message = '' } = errorOf(reply);
  const listed = errors.flatMap(({ code, context }) =>
    [context.propertyName].flat().map((name) => [name, code ?? 'INVALID_VALUE'] as const),
  );
  if (listed.length > 0) return new Map(listed);
  const taken = /^Cannot set PropertyValueCoordinates\{.*?propertyName=(\w+)/.exec(message)?.[1];
  if (taken) return new Map([[taken, 'DUPLICATE_VALUE']]);
  const embedded = message.matchAll(/"error":"([A-Z_]{1,60})","name":"(\w+)"/g);
  return new Map([...embedded].map(([, error = '', name = '']) => [name, error]));
}

export function wordsOf(reply: ProviderReply): string | undefined {
  const { errors, message } = errorOf(reply);
  return errors.flatMap((each) => each.message ?? []).join(' ') || message;
}

function throttled(reply: ProviderReply, { account }: ProviderClient): Failure {
  if (errorOf(reply).policyName !== 'DAILY') return rateLimited(HUBSPOT, reply, 10 * SECOND);
  const today = DateTime.now().setZone(account.facts.timeZone ?? 'UTC');
  const failure = rateLimited(HUBSPOT, reply, today.endOf('day').toMillis() + SECOND - Date.now());
  const summary = "The HubSpot account's daily limit of API calls is used up until its midnight.";
  return { ...failure, problem: { ...failure.problem, summary } };
}

export function classify(reply: ProviderReply, client: ProviderClient): Failure | undefined {
  const { status } = reply;
  if (status === 429) return throttled(reply, client);
  if (status === LOCKED) return rateLimited(HUBSPOT, reply, 2 * SECOND);
  if (status === MIGRATING) return rateLimited(HUBSPOT, reply);
  if (status === 403 && errorOf(reply).category === 'MISSING_SCOPES') {
    const summary = `The HubSpot credential needs the scopes ${SCOPES.read} and ${SCOPES.write}.`;
    return unusableCredential(HUBSPOT, 'missing_scope', summary);
  }
  const failure = failureByStatus(HUBSPOT, reply);
  return failure && { ...failure, detail: wordsOf(reply) };
}
