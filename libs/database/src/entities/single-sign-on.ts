import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { DomainRole } from '@waybill/contracts';
import { UserEntity, WorkspaceEntity } from './accounts';
import { id, instant, text } from './columns';

/** Who an account is at an OpenID Connect provider. */
export const SingleSignOnLinkEntity = defineEntity({
  name: 'SingleSignOnLink',
  tableName: 'single_sign_on_links',
  properties: {
    issuer: text().primary(),
    subject: text().primary(),
    user: () => p.manyToOne(UserEntity),
    /** The address that the provider vouched for at the latest sign-in. It never finds the account. */
    email: text().nullable(),
    createdAt: instant(),
  },
});

export const AllowedDomainEntity = defineEntity({
  name: 'AllowedDomain',
  tableName: 'allowed_domains',
  properties: {
    id: id().primary(),
    workspace: () => p.manyToOne(WorkspaceEntity),
    domain: text(),
    role: text<DomainRole>(),
    canExport: p.boolean(),
    createdAt: instant(),
  },
});
export type AllowedDomainRecord = InferEntity<typeof AllowedDomainEntity>;
