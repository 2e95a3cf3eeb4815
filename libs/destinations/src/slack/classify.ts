import { SECOND } from '@waybill/domain';
import { z } from 'zod';
import { outage, rateLimited, unreadable, unusableCredential, type Failure } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { ProviderReply } from '../connections/provider-messages';

export const API = 'https://slack.com/api/';
export const WEBHOOKS = 'https://hooks.slack.com/services/';
const SLACK = { title: 'Slack' };

const DEAD =
  /^(invalid_(auth|token)|not_authed|token_(revoked|expired)|account_inactive|no_(service|active_hooks|team)|team_disabled)$/;
const THROTTLED = /^(rate_?limited|message_limit_exceeded)$/;
const OUTAGE = /^(internal_error|fatal_error|service_unavailable|request_timeout|team_added_to_org)$/;
const BAD_MESSAGE = /^(invalid_(blocks(_format)?|payload)|msg_blocks_too_long|no_text|metadata_too_large)$/;

const envelope = z.object({ ok: z.boolean(), error: z.string().optional() });

/** The Web API reports most failures as HTTP 200 with a code; an incoming webhook's body is the bare code. */
export function errorCode({ json, body, status }: ProviderReply): string | undefined {
  const code = envelope.safeParse(json).data?.error ?? (status >= 400 ? body.trim() : '');
  return /^[a-z_]{1,60}$/.test(code) ? code : undefined;
}

function channelTrouble(code: string, appName = 'Waybill'): { summary: string; advice: string } {
  const invite = `type /invite @${appName} in the channel`;
  if (code === 'not_in_channel')
    return {
      summary: `The app is not in the Slack channel. To invite the app, ${invite}.`,
      advice: 'Then retry.',
    };
  if (code === 'channel_not_found') {
    return {
      summary: 'Slack cannot find the channel: it was deleted, or it is private and the app is not in it.',
      advice: `Choose another channel in Settings or, to invite the app, ${invite}.`,
    };
  }
  if (code.endsWith('is_archived'))
    return {
      summary: 'The Slack channel is archived.',
      advice: 'Unarchive it, or choose another in Settings.',
    };
  if (/^(restricted_action|ekm_access_denied|action_prohibited|posting_to_general)/.test(code)) {
    return {
      summary: `The Slack workspace does not let the app post in this channel (${code}).`,
      advice: "Ask a Slack admin to change the channel's posting permissions, or choose another in Settings.",
    };
  }
  return {
    summary: `Slack turned the request down (${code}).`,
    advice: 'Open the delivery to see what it said.',
  };
}

export function classify(reply: ProviderReply, { account }: ProviderClient): Failure | undefined {
  const code = errorCode(reply);
  if (reply.status === 429 || THROTTLED.test(code ?? '')) return rateLimited(SLACK, reply, 30 * SECOND);
  if (reply.status >= 500) return undefined;
  if (!code) {
    const accepted = envelope.safeParse(reply.json).data?.ok ?? reply.body.trim() === 'ok';
    return accepted || reply.status >= 300 ? undefined : unreadable(SLACK);
  }
  if (DEAD.test(code))
    return unusableCredential(SLACK, code, `Slack does not accept the credential (${code}).`);
  if (code === 'missing_scope')
    return unusableCredential(SLACK, code, 'The Slack app lacks the chat:write scope.');
  if (OUTAGE.test(code)) return outage(SLACK, code, `Slack had a fault of its own (${code}).`);
  if (BAD_MESSAGE.test(code)) {
    const advice = 'Open the delivery to see what it said. Other responses are not affected.';
    return { type: 'refused', problem: { code, summary: `Slack refused this message (${code}).`, advice } };
  }
  return { type: 'retry', problem: { code, ...channelTrouble(code, account.facts.appName) } };
}
