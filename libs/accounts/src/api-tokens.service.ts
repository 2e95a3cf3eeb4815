import { Injectable } from '@nestjs/common';
import { record } from '@waybill/audit';
import {
  Refusal,
  type ApiToken,
  type CreateApiTokenRequest,
  type CreatedApiToken,
  type Role,
  type Scope,
} from '@waybill/contracts';
import {
  ApiTokenEntity,
  Database,
  fromJson,
  MemberEntity,
  newId,
  sql,
  toTimestamp,
  type ApiTokenRecord,
  type Flag,
  type Json,
} from '@waybill/database';
import { DAY, MINUTE } from '@waybill/domain';
import { log } from '@waybill/settings';
import { may, memberCanExport, requirePermission, type Caller } from './caller';
import { lockTeamAs } from './team-lock';
import { hashToken, newToken } from './tokens';

/** Lets people and secret scanners tell what a stray token is for. */
const PREFIX = 'wb_';
const MOST_PER_MEMBER = 100;

interface PresentedToken {
  id: string;
  name: string;
  workspaceId: string;
  userId: string;
  userName: string;
  role: Role;
  scopes: Json<Scope[]>;
  canExport: Flag;
  makerCanExport: Flag;
  expiresAt: number | null;
  lastUsedAt: number | null;
}

function toApiToken(
  { id, name, scopes, canExport, lastFour, user, ...times }: ApiTokenRecord,
  makerCanExport: boolean,
): ApiToken {
  return {
    id,
    name,
    scopes,
    canExport: canExport && makerCanExport && scopes.includes('read'),
    lastFour,
    createdBy: { id: user.id, name: user.name },
    createdAt: toTimestamp(times.createdAt),
    expiresAt: toTimestamp(times.expiresAt ?? null),
    lastUsedAt: toTimestamp(times.lastUsedAt ?? null),
  };
}

/** An owner manages all of the workspace's tokens; a manager, their own. */
function managedBy(caller: Caller): { workspace: string; user?: string } {
  const { workspaceId: workspace, userId: user } = caller;
  return may(caller, 'members') ? { workspace } : { workspace, user };
}

@Injectable()
export class ApiTokensService {
  constructor(private readonly database: Database) {}

  async list(caller: Caller): Promise<ApiToken[]> {
    const tokens = await this.database.em.find(ApiTokenEntity, managedBy(caller), {
      populate: ['user'],
      orderBy: { id: 'asc' },
    });
    const members = await this.database.em.find(MemberEntity, managedBy(caller));
    const exporters = new Set(members.filter(memberCanExport).map(({ user }) => user.id));
    return tokens.map((token) => toApiToken(token, exporters.has(token.user.id)));
  }

  create(caller: Caller, request: CreateApiTokenRequest): Promise<CreatedApiToken> {
    const { name, scopes, expiresInDays } = request;
    const { workspaceId: workspace, userId: user } = caller;
    const [id, token, createdAt] = [newId(), PREFIX + newToken(), Date.now()];
    return this.database.transaction(async (tx) => {
      const maker = await lockTeamAs(tx, caller, 'tokens');
      if (request.canExport) {
        requirePermission(maker, 'export');
        if (!scopes.includes('read'))
          throw Refusal.invalidField('canExport', 'A token needs the read scope to export.');
      }
      const canExport = request.canExport ?? may({ ...maker, scopes }, 'export');
      if ((await tx.em.count(ApiTokenEntity, { workspace, user })) >= MOST_PER_MEMBER)
        throw new Refusal(409, `You can have ${MOST_PER_MEMBER} tokens in a workspace. Revoke one first.`);
      await tx.em.insert(ApiTokenEntity, {
        id,
        workspace,
        user,
        name,
        scopes,
        canExport,
        tokenHash: hashToken(token),
        lastFour: token.slice(-4),
        createdAt,
        expiresAt: expiresInDays ? createdAt + expiresInDays * DAY : null,
      });
      const stored = await tx.em.findOneOrFail(ApiTokenEntity, { id }, { populate: ['user'] });
      const made = toApiToken(stored, may(maker, 'export'));
      await record(tx, caller, 'token.created', {
        target: { id, name },
        details: { scopes, canExport, expiresAt: made.expiresAt },
      });
      return { ...made, token };
    });
  }

  revoke(caller: Caller, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const current = await lockTeamAs(tx, caller, 'tokens');
      const token = await tx.em.findOne(
        ApiTokenEntity,
        { id, ...managedBy(current) },
        { populate: ['user'] },
      );
      if (!token) throw Refusal.notFound('token');
      await tx.em.nativeDelete(ApiTokenEntity, { id });
      await record(tx, caller, 'token.revoked', {
        target: { id, name: token.name },
        details: { madeBy: token.user.email },
      });
    });
  }

  /** In SQL, because every request with a token begins with it. */
  async callerOf(token: string): Promise<Caller> {
    const [found] = await this.database.query<PresentedToken>(sql`
      select api_tokens.id, api_tokens.name, workspace_id as "workspaceId", user_id as "userId",
        users.name as "userName", role, scopes, expires_at as "expiresAt", last_used_at as "lastUsedAt",
        api_tokens.can_export as "canExport", members.can_export as "makerCanExport"
      from api_tokens join members using (workspace_id, user_id) join users on users.id = user_id
      where token_hash = ${hashToken(token)}`);
    if (!found) throw new Refusal(401, 'This API token is not valid. It may have been revoked.');
    if ((found.expiresAt ?? Infinity) <= Date.now()) throw new Refusal(401, 'This API token has expired.');
    await this.noteUse(found);
    const { userId, userName, name, workspaceId, role, scopes } = found;
    const canExport = Boolean(found.canExport) && memberCanExport({ role, canExport: found.makerCanExport });
    return {
      userId,
      name: `${userName} (token “${name}”)`,
      workspaceId,
      role,
      canExport,
      scopes: fromJson(scopes),
    };
  }

  /** At most one write a minute, and a full disk does not stop a token from reading. */
  private async noteUse({ id, lastUsedAt }: PresentedToken): Promise<void> {
    if (Date.now() - (lastUsedAt ?? 0) < MINUTE) return;
    await this.database.em
      .nativeUpdate(ApiTokenEntity, { id }, { lastUsedAt: Date.now() })
      .catch((error: unknown) => log.warn({ err: error }, "could not note a token's use"));
  }
}
