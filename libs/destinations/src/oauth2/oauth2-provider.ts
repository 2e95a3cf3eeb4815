import type { ClientCredentials } from '@waybill/contracts';
import type { Account, Credential } from '../connections/account';

/** Any API that issues tokens for client credentials. Its addresses are a user's, so it is no `Provider`. */
export const OAUTH2 = { name: 'oauth2', title: 'OAuth client', interchangeableAccounts: true } as const;

export function clientOf({ renewal = '' }: Credential): ClientCredentials {
  return JSON.parse(renewal) as ClientCredentials;
}

/** Where a connection's token may go. */
export interface Reach {
  /** At least one. Only a reconnect, which needs the secret, can name others. */
  origins: string[];
  /** The origin that the token server named with the token, as Salesforce's does. */
  instanceUrl: string | null;
}

export function reachOf(credential: Credential): Reach {
  const { apiOrigins, tokenUrl } = clientOf(credential);
  const { instanceUrl = null } = credential;
  const origins = [...new Set([...(instanceUrl ? [instanceUrl] : []), ...apiOrigins])];
  return { origins: origins.length > 0 ? origins : [new URL(tokenUrl).origin], instanceUrl };
}

/** Its facts are all that a reconnect needs but the secret. */
export function accountOf(credential: Credential): Account {
  const { tokenUrl, clientId, scope, audience, sendAs, apiOrigins } = clientOf(credential);
  const { origins, instanceUrl } = reachOf(credential);
  return {
    id: `${tokenUrl} ${clientId}`,
    label: new URL(origins[0] ?? tokenUrl).host,
    facts: {
      tokenUrl,
      clientId,
      ...(scope && { scope }),
      ...(audience && { audience }),
      ...(sendAs && { sendAs }),
      ...(instanceUrl && { instanceUrl }),
      apiOrigins: apiOrigins.join(' '),
      origins: origins.join(' '),
    },
  };
}
