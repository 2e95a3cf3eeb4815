import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import {
  ApiTokensService,
  NOT_FOR_TOKENS,
  requirePermission,
  SignInsService,
  WorkspacesService,
  type Caller,
} from '@waybill/accounts';
import { idSchema, Refusal, type SignedIn } from '@waybill/contracts';
import { Settings } from '@waybill/settings';
import type { FastifyRequest } from 'fastify';
import { Needs, type Identified } from './access';
import { bearerToken } from './bearer-token';
import { WORKSPACE_HEADER } from './document-access';
import { isRead, requireOwnOrigin } from './own-origin';
import { SignInCookie } from './sign-in-cookie';

/** A download is a plain link, which cannot send a header. */
function namedWorkspace(request: FastifyRequest): string | undefined {
  const { workspace } = request.query as { workspace?: unknown };
  const named = request.headers[WORKSPACE_HEADER] || (isRead(request) && workspace);
  if (!named) return undefined;
  const id = idSchema.safeParse(named);
  if (!id.success) throw Refusal.notFound('workspace');
  return id.data;
}

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly signIns: SignInsService,
    private readonly workspaces: WorkspacesService,
    private readonly tokens: ApiTokensService,
    private readonly cookie: SignInCookie,
    private readonly settings: Settings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.getAllAndOverride(Needs, [context.getHandler(), context.getClass()]);
    if (!access)
      throw new Error(`${context.getClass().name}.${context.getHandler().name} declares no @Access.`);
    if (access === 'public') return true;

    const request = context.switchToHttp().getRequest<Identified>();
    if (access === 'guest') {
      // A script signs in without an Origin; a browser always sends one.
      if (request.headers.origin) requireOwnOrigin(request, this.settings.publicOrigin);
      return true;
    }

    const token = bearerToken(request);
    if (access === 'user') {
      if (token !== undefined) {
        await this.tokens.callerOf(token);
        throw new Refusal(403, NOT_FOR_TOKENS);
      }
      request.userId = (await this.signedInUser(request)).id;
      return true;
    }

    const caller = await (token === undefined ? this.member(request) : this.tokenHolder(request, token));
    for (const permission of typeof access === 'string' ? [access] : access.neededFor(request.body))
      requirePermission(caller, permission);
    Object.assign(request, { caller, userId: caller.userId });
    return true;
  }

  private async signedInUser(request: FastifyRequest): Promise<SignedIn['user']> {
    const user = await this.signIns.userOf(this.cookie.tokenOf(request) ?? '');
    if (!user) throw new Refusal(401, 'Sign in first.');
    requireOwnOrigin(request, this.settings.publicOrigin);
    return user;
  }

  private async member(request: FastifyRequest): Promise<Caller> {
    const user = await this.signedInUser(request);
    const { id, role } = await this.workspaces.get(user.id, namedWorkspace(request));
    return { userId: user.id, name: user.name, workspaceId: id, role };
  }

  /** No browser adds a token by itself, so its writes need no Origin. */
  private async tokenHolder(request: FastifyRequest, token: string): Promise<Caller> {
    const caller = await this.tokens.callerOf(token);
    if ((namedWorkspace(request) ?? caller.workspaceId) !== caller.workspaceId)
      throw Refusal.notFound('workspace');
    return caller;
  }
}
