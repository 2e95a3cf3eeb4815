import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { requirePermission } from '@waybill/accounts';
import { idSchema, Refusal } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { Settings } from '@waybill/settings';
import type { FastifyRequest } from 'fastify';
import { clientAddress } from '../http/client-address';
import { Needs, type Identified } from './access';
import { Callers } from './callers';
import { WORKSPACE_HEADER } from './document-access';
import { blankHiddenIds } from './hidden-ids';
import { isRead, requireOwnOrigin } from './own-origin';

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
    private readonly callers: Callers,
    private readonly settings: Settings,
    private readonly database: Database,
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

    if (access === 'user') {
      request.userId = (await this.callers.user(request)).id;
      return true;
    }

    const caller = await this.callers.inWorkspace(request, () => namedWorkspace(request));
    for (const permission of typeof access === 'string' ? [access] : access.neededFor(request.body))
      requirePermission(caller, permission);
    await blankHiddenIds(this.database, request, caller);
    Object.assign(request, {
      caller: { ...caller, address: clientAddress(request).address },
      userId: caller.userId,
    });
    return true;
  }
}
