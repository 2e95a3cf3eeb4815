import type { JsonValue, ReceivedResponse, ReplyRule } from '@waybill/contracts';
import type { Problem } from '@waybill/domain';
import { scalarText } from '../templates/render';
import { isContainer, memberAt } from './body';

/** An API that has no error to tell of may say so with any of these. */
function isPresent(value: JsonValue | undefined): boolean {
  if (isContainer(value)) return Object.keys(value).length > 0;
  return value !== undefined && value !== null && value !== false && value !== '';
}

function isMet({ path, is, value }: ReplyRule, json: JsonValue | undefined): boolean {
  const steps = path
    .replace(/^\$(?=[.[])/, '')
    .split(/[.[\]"']+/)
    .filter(Boolean);
  const found = memberAt(json, steps);
  if (is === 'present' || is === 'absent') return isPresent(found) === (is === 'present');
  const expected = String(value).replace(/^"(.*)"$/, '$1');
  const isEqual = found !== undefined && (found === null ? 'null' : scalarText(found)) === expected;
  return isEqual === (is === 'equal');
}

function wording({ path, is, value }: ReplyRule): string {
  if (is === 'present') return `has no "${path}"`;
  if (is === 'absent') return `has "${path}"`;
  return `${is === 'equal' ? 'does not have' : 'has'} "${path}" set to ${String(value)}`;
}

/** Why a 2xx reply is no success. A page that is not JSON, such as a proxy's, meets no rule. */
export function unmetRule(
  rule: ReplyRule,
  { status, body }: ReceivedResponse,
  json: unknown,
): Problem | undefined {
  const isReadable = json !== undefined || body.trim() === '';
  if (isReadable && isMet(rule, json as JsonValue | undefined)) return undefined;
  return {
    code: 'reply_rule',
    summary: `The receiver answered HTTP ${status}, but its reply ${isReadable ? wording(rule) : 'is not JSON'}.`,
    advice:
      'Open the delivery to see what it said. If it did succeed, correct the rule on the reply in Settings.',
  };
}
