import {
  ConnectionEntity,
  NOW,
  sql,
  toJson,
  type ConnectionRecord,
  type Queries,
  type Vault,
} from '@waybill/database';
import type { Credential } from '../connections/account';
import { displayNames } from '../connections/display-names';
import { unusableCredential } from '../connections/failures';

const { problem: KEY_LOST } = unusableCredential(
  { title: 'the account' },
  'key_lost',
  'Its credential was lost when a backup was restored without its key.',
);

export interface LostConnection {
  workspaceId: string;
  provider: string;
  name: string;
}

/** It opens nothing. That of an OAuth client still tells where its token may go, which settings are checked against. */
export function blankCredential({ provider, method, facts }: ConnectionRecord): Credential {
  if (provider !== 'oauth2') return { method, token: '' };
  const { tokenUrl, clientId, apiOrigins = '', instanceUrl } = facts;
  const client = { tokenUrl, clientId, apiOrigins: apiOrigins.split(' ').filter(Boolean) };
  return { method, token: '', instanceUrl, renewal: JSON.stringify(client) };
}

/** In a restore without the key: every connection asks to be reconnected, as one whose access was revoked does. */
export async function markConnectionsLost(tx: Queries, vault: Vault): Promise<LostConnection[]> {
  const connections = await tx.em.find(ConnectionEntity, {}, { orderBy: { id: 'asc' } });
  for (const connection of connections) {
    await tx.query(sql`
      update connections set sealed_credential = ${vault.seal(blankCredential(connection))}, broken_at = ${NOW},
        problem = ${toJson(KEY_LOST)}, renewing_until = null where id = ${connection.id}`);
  }
  return [...new Set(connections.map(({ workspaceId }) => workspaceId))].flatMap((workspaceId) => {
    const own = connections.filter((each) => each.workspaceId === workspaceId);
    const names = displayNames(own);
    return own.map(({ id, provider, label }) => ({ workspaceId, provider, name: names.get(id) ?? label }));
  });
}
