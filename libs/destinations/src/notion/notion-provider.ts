import { z } from 'zod';
import type { Account } from '../connections/account';
import { pastedToken } from '../connections/pasted-token';
import type { Provider } from '../connections/provider';
import type { ProviderClient } from '../connections/provider-client';
import { basicAuthorization } from '../connections/basic-authorization';
import { API, notionCall, VERSION } from './api';
import { classify } from './classify';
import { listDatabases, listProperties } from './databases';

const named = z.object({ name: z.string().nullish() });
const selfSchema = named.extend({
  id: z.string(),
  bot: z
    .object({ workspace_name: z.string().nullish(), owner: z.object({ user: named.optional() }).optional() })
    .optional(),
});

/** The account is the bot, not its workspace: each person who approves shares their own pages with their own. */
async function identify(client: ProviderClient): Promise<Account> {
  const { id, name, bot } = await client.read(selfSchema, notionCall('users/me'));
  const label = [bot?.workspace_name, bot?.owner?.user?.name ?? name].filter(Boolean).join(' · ');
  return { id, label: label || 'Notion', facts: name ? { connectionName: name } : {} };
}

export const NOTION: Provider = {
  name: 'notion',
  title: 'Notion',
  oauth: {
    // Notion has neither scopes nor PKCE, and gives no expiry: a token is renewed when it is refused.
    authorizeUrl: `${API}oauth/authorize?owner=user&response_type=code`,
    tokenRequest: (grant, client) => ({
      url: `${API}oauth/token`,
      headers: { ...basicAuthorization(client), ...VERSION },
      json: grant,
    }),
  },
  readPasted: pastedToken,
  identify,
  interchangeableAccounts: true,
  classify,
  choices: { databases: listDatabases, properties: listProperties },
};
