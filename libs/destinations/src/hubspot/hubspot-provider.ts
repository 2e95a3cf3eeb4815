import { unusableCredential, type Failure } from '../connections/failures';
import { pastedToken } from '../connections/pasted-token';
import type { Provider } from '../connections/provider';
import type { ProviderReply } from '../connections/provider-messages';
import { identify } from './account';
import { SCOPES, URLS } from './api';
import { classify } from './classify';
import { takeInAgain } from './earlier-writes';
import { writableProperties } from './properties';

/** HubSpot says this, and not `invalid_grant`, of an account that was deleted or deactivated. */
function classifyTokenRefusal({ json }: ProviderReply): Failure | undefined {
  const { status, error } = (json ?? {}) as { status?: unknown; error?: unknown };
  if (status !== 'BAD_HUB' && error !== 'access_denied') return undefined;
  const code = status === 'BAD_HUB' ? status : 'access_denied';
  const summary = `HubSpot no longer gives access to this account, which may have been deleted (${code}).`;
  return unusableCredential(HUBSPOT, code, summary);
}

export const HUBSPOT: Provider = {
  name: 'hubspot',
  title: 'HubSpot',
  oauth: {
    authorizeUrl: `https://app.hubspot.com/oauth/authorize?scope=${Object.values(SCOPES).join('%20')}`,
    tokenRequest: (grant, { id, secret }) => ({
      url: URLS.token,
      form: { ...grant, client_id: id, client_secret: secret },
    }),
  },
  readPasted: pastedToken,
  classifyTokenRefusal,
  identify,
  afterIdChange: takeInAgain,
  classify,
  choices: {
    properties: async (client) => ({ items: await writableProperties(client), nextCursor: null }),
  },
};
