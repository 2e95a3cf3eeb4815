import { Refusal } from '@waybill/contracts';
import { z } from 'zod';
import type { Account, Credential } from '../connections/account';
import { CallFailed, unreadable, unusableCredential } from '../connections/failures';
import { pastedToken } from '../connections/pasted-token';
import type { Provider } from '../connections/provider';
import type { ProviderClient } from '../connections/provider-client';
import { basicAuthorization } from '../connections/basic-authorization';
import { listChannels } from './channels';
import { API, classify, errorCode, WEBHOOKS } from './classify';

const SCOPES = 'chat:write,chat:write.public,channels:read,groups:read';
/** Only a live webhook gets as far as complaining that a message is empty. */
const EMPTY_MESSAGE = /^(no_text|invalid_payload|missing_text_or_fallback_or_attachments)$/;

const identitySchema = z.object({ team_id: z.string(), team: z.string(), user: z.string().optional() });

function readPasted(text: string): Credential {
  const { token } = pastedToken(text);
  const refuse = (message: string) => Refusal.invalidField('token', message);
  if (token.startsWith('xoxe'))
    throw refuse('This token rotates, so a pasted copy would die within 12 hours. Connect by OAuth instead.');
  if (!token.includes('/')) return { method: 'token', token };
  const path = /^(?:https?:\/\/)?hooks\.slack\.com\/services\/(\w+\/\w+\/\w+)\/?$/.exec(token)?.[1];
  if (!path) throw refuse(`An incoming webhook's URL looks like ${WEBHOOKS}T…/B…/….`);
  return { method: 'webhook', token: path };
}

async function identifyWebhook(client: ProviderClient): Promise<Account> {
  await client.call({
    url: WEBHOOKS,
    json: {},
    accept: (reply) => EMPTY_MESSAGE.test(errorCode(reply) ?? ''),
  });
  return { id: 'webhook', label: 'Slack incoming webhook' };
}

async function identifyToken(client: ProviderClient): Promise<Account> {
  const reply = await client.call({ method: 'POST', url: `${API}auth.test` });
  const { data: identity } = identitySchema.safeParse(reply.json);
  if (!identity) throw new CallFailed(unreadable(SLACK));
  if (reply.headers['x-oauth-scopes']?.split(/, */).includes('chat:write') === false) {
    const summary = 'The Slack app lacks the chat:write scope. Add it and reinstall the app.';
    throw new CallFailed(unusableCredential(SLACK, 'missing_scope', summary));
  }
  return {
    id: identity.team_id,
    label: identity.team,
    facts: identity.user ? { appName: identity.user } : {},
  };
}

export const SLACK: Provider = {
  name: 'slack',
  title: 'Slack',
  oauth: {
    // No PKCE: turning it on makes a Slack app a public client for good.
    authorizeUrl: `https://slack.com/oauth/v2/authorize?scope=${SCOPES}`,
    tokenRequest: (grant, client) => ({
      url: `${API}oauth.v2.access`,
      headers: basicAuthorization(client),
      form: grant,
    }),
  },
  readPasted,
  identify: (client) =>
    client.credential.method === 'webhook' ? identifyWebhook(client) : identifyToken(client),
  // A webhook's path begins with the ID of its workspace.
  ownerOf: ({ method, token }) => (method === 'webhook' ? token.split('/')[0] : undefined),
  classify,
  choices: { channels: listChannels },
};
