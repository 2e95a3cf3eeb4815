import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { ConnectionMethod, ProviderName } from '@waybill/contracts';
import type { Problem } from '@waybill/domain';
import { id, instant, json, text } from './columns';

export const ConnectionEntity = defineEntity({
  name: 'Connection',
  tableName: 'connections',
  properties: {
    id: id().primary(),
    workspaceId: id(),
    provider: text<ProviderName>(),
    method: text<ConnectionMethod>(),
    /** The provider's own id of the account; blank when the provider would not say. */
    accountId: text(),
    label: text(),
    /** What a person has called it. */
    name: text().nullable(),
    facts: json<Record<string, string>>(),
    sealedCredential: text(),
    /** Rises with each new credential, so that news of an older one is ignored. */
    generation: p.integer(),
    brokenAt: instant().nullable(),
    problem: json<Problem>().nullable(),
    createdAt: instant(),
  },
});
export type ConnectionRecord = InferEntity<typeof ConnectionEntity>;

/** Someone is at a provider's consent page. */
export const OAuthStateEntity = defineEntity({
  name: 'OAuthState',
  tableName: 'oauth_states',
  properties: {
    stateHash: text().primary(),
    workspaceId: id(),
    userId: id(),
    sealedRequest: text(),
    expiresAt: instant(),
  },
});
