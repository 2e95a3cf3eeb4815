import { defineEntity, p, type InferEntity } from '@mikro-orm/core';
import type { Role, Scope } from '@waybill/contracts';
import type { RetrySchedule } from '@waybill/domain';
import { id, instant, json, text } from './columns';

export const WorkspaceEntity = defineEntity({
  name: 'Workspace',
  tableName: 'workspaces',
  properties: {
    id: id().primary(),
    name: text(),
    timeZone: text(),
    defaultRetry: text<RetrySchedule>(),
    createdAt: instant(),
  },
});

export const UserEntity = defineEntity({
  name: 'User',
  tableName: 'users',
  properties: { id: id().primary(), email: text(), name: text(), passwordHash: text(), createdAt: instant() },
});

export const MemberEntity = defineEntity({
  name: 'Member',
  tableName: 'members',
  properties: {
    workspace: () => p.manyToOne(WorkspaceEntity).primary(),
    user: () => p.manyToOne(UserEntity).primary(),
    role: text<Role>(),
    canExport: p.boolean().default(true),
    createdAt: instant(),
  },
});
export type MemberRecord = InferEntity<typeof MemberEntity>;

export const InvitationEntity = defineEntity({
  name: 'Invitation',
  tableName: 'invitations',
  properties: {
    id: id().primary(),
    workspace: () => p.manyToOne(WorkspaceEntity),
    invitedBy: () => p.manyToOne(UserEntity).joinColumn('invited_by'),
    email: text(),
    role: text<Role>(),
    canExport: p.boolean().default(true),
    tokenHash: text(),
    expiresAt: instant(),
  },
});
export type InvitationRecord = InferEntity<typeof InvitationEntity>;

export const PasswordResetEntity = defineEntity({
  name: 'PasswordReset',
  tableName: 'password_resets',
  properties: { tokenHash: text().primary(), user: () => p.manyToOne(UserEntity), expiresAt: instant() },
});

export const ApiTokenEntity = defineEntity({
  name: 'ApiToken',
  tableName: 'api_tokens',
  properties: {
    id: id().primary(),
    workspace: () => p.manyToOne(WorkspaceEntity),
    user: () => p.manyToOne(UserEntity),
    name: text(),
    scopes: json<Scope[]>(),
    canExport: p.boolean().default(true),
    tokenHash: text(),
    lastFour: text(),
    createdAt: instant(),
    expiresAt: instant().nullable(),
    lastUsedAt: instant().nullable(),
  },
});
export type ApiTokenRecord = InferEntity<typeof ApiTokenEntity>;
