import type { JsonValue, Preset, ReceivedResponse } from '@waybill/contracts';
import { ERROR_LENGTH_LIMIT, SECOND, type Problem } from '@waybill/domain';
import { outage } from '../connections/failures';
import { retryAfterMs } from '../http/retry-after';
import type { Outcome } from '../outcome';
import { IT_SAID } from '../receivers/classify';
import { memberAt } from '../request/body';
import type { Replies, ReplyMeaning } from './target';

const USUAL_WAIT_SECONDS = 60;

export function textAt(json: unknown, path: string): string | undefined {
  const value = memberAt(json as JsonValue | undefined, path.split('.'));
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

function usualMeaning({ title }: Preset, status: number): ReplyMeaning & { problem: Problem } {
  const code = `http_${status}`;
  const summary = `${title} answered HTTP ${status}.`;
  if (status === 429) return { outcome: 'rate_limited', problem: slowDown(title) };
  if (status >= 500) return { outcome: 'retry', problem: outage({ title }, code, summary).problem };
  return { outcome: 'retry', problem: { code, summary, advice: 'Open the delivery to see what it said.' } };
}

function slowDown(title: string): Problem {
  return {
    code: 'rate_limited',
    summary: `${title} asked Waybill to slow down.`,
    advice: 'Deliveries go on by themselves after the wait.',
  };
}

/** What a reply that is no success means, in words that say what to do. */
export function judge(
  preset: Preset,
  replies: Replies,
  { status, headers }: ReceivedResponse,
  json: unknown,
  now: number,
): Outcome | undefined {
  if (status >= 200 && status < 300) return undefined;
  const first = (paths: string[] = []) => paths.map((path) => textAt(json, path)).find(Boolean);
  const [code = '', words = ''] = [first(replies.code), first(replies.words)];
  const usual = usualMeaning(preset, status);
  const {
    outcome,
    problem = usual.problem,
    waitSeconds = USUAL_WAIT_SECONDS,
  } = replies.meanings.find(
    (each) =>
      (each.status ?? status) === status &&
      (each.code?.test(code) ?? true) &&
      (each.words?.test(words) ?? true),
  ) ?? usual;

  const quoted = replies.quote && textAt(json, replies.quote.path);
  const said = [
    words.slice(0, ERROR_LENGTH_LIMIT).replace(/\s+/g, ' '),
    quoted && `(${replies.quote?.as} ${quoted})`,
  ];
  const detail = words ? IT_SAID + said.filter(Boolean).join(' ') : undefined;
  if (outcome !== 'rate_limited') return { type: outcome, problem, detail };
  const waitMs =
    retryAfterMs(first(replies.waitSeconds), now) ??
    retryAfterMs(headers['retry-after'], now) ??
    waitSeconds * SECOND;
  return { type: outcome, problem, detail, waitMs, holdsConnection: preset.needsConnection };
}
