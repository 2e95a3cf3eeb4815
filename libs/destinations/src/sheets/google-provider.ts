import { z } from 'zod';
import type { Account } from '../connections/account';
import { CallFailed, unusableCredential } from '../connections/failures';
import type { Provider } from '../connections/provider';
import type { ProviderClient } from '../connections/provider-client';
import { classify, classifyTokenRefusal, LACKS_SCOPE } from './classify';
import {
  readKeyFile,
  serviceAccountRequest,
  SPREADSHEETS_SCOPE,
  storedKey,
  TOKEN_URL,
} from './service-account';
import { listTabs } from './spreadsheets';

/** Reaches only what Waybill creates. It is enough for someone who unticks the wider scope. */
const OWN_FILES_SCOPE = 'https://www.googleapis.com/auth/drive.file';

const CONSENT = new URLSearchParams({
  response_type: 'code',
  scope: `openid email ${OWN_FILES_SCOPE} ${SPREADSHEETS_SCOPE}`,
  access_type: 'offline',
  // Otherwise only an account's first approval brings a refresh token.
  prompt: 'consent',
});

async function identify(client: ProviderClient): Promise<Account> {
  const { method, renewal, scopes = [] } = client.credential;
  if (!renewal)
    throw new CallFailed(unusableCredential(GOOGLE, 'no_refresh_token', 'Google gave no lasting access.'));
  if (method === 'service_account') {
    const { client_email: email } = storedKey(renewal);
    return { id: email, label: email, facts: { reach: 'shared' } };
  }
  const reachesAll = scopes.includes(SPREADSHEETS_SCOPE);
  if (!reachesAll && !scopes.includes(OWN_FILES_SCOPE)) throw new CallFailed(LACKS_SCOPE);
  const { sub, email } = await client.read(z.object({ sub: z.string(), email: z.string() }), {
    url: 'https://openidconnect.googleapis.com/v1/userinfo',
  });
  return { id: sub, label: email, facts: { reach: reachesAll ? 'all' : 'created' } };
}

export const GOOGLE: Provider = {
  name: 'google',
  title: 'Google',
  oauth: {
    authorizeUrl: `https://accounts.google.com/o/oauth2/v2/auth?${String(CONSENT)}`,
    pkce: true,
    tokenRequest: (grant, { id, secret }) => ({
      url: TOKEN_URL,
      form: { ...grant, client_id: id, client_secret: secret },
    }),
  },
  readPasted: readKeyFile,
  serviceAccountRequest,
  classifyTokenRefusal,
  identify,
  interchangeableAccounts: true,
  classify,
  choices: { tabs: listTabs },
};
