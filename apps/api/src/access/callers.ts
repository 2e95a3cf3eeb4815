import { Injectable } from '@nestjs/common';
import {
  ApiTokensService,
  hiddenFormIds,
  NOT_FOR_TOKENS,
  SecondFactorRules,
  WorkspacesService,
  type Caller,
} from '@waybill/accounts';
import { Refusal, type SignedIn } from '@waybill/contracts';
import { Database } from '@waybill/database';
import { Settings } from '@waybill/settings';
import type { FastifyRequest } from 'fastify';
import { bearerToken } from './bearer-token';
import { requireOwnOrigin } from './own-origin';
import { SignInCookie } from './sign-in-cookie';

/** Tells who a request is from, by its token or else its cookie. */
@Injectable()
export class Callers {
  constructor(
    private readonly secondFactor: SecondFactorRules,
    private readonly workspaces: WorkspacesService,
    private readonly tokens: ApiTokensService,
    private readonly cookie: SignInCookie,
    private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  /** For what no token may do. */
  async user(request: FastifyRequest): Promise<SignedIn['user']> {
    const token = bearerToken(request);
    if (token !== undefined) {
      await this.tokens.callerOf(token);
      throw new Refusal(403, NOT_FOR_TOKENS);
    }
    const user = await this.cookie.userOf(request);
    if (!user) throw new Refusal(401, 'Sign in first.');
    requireOwnOrigin(request, this.settings.publicOrigin);
    return user;
  }

  /** The workspace is asked for once the caller is known. By default it is the token's, or the user's first. */
  async inWorkspace(request: FastifyRequest, workspaceId: () => string | undefined): Promise<Caller> {
    const token = bearerToken(request);
    if (token === undefined) {
      const user = await this.user(request);
      const { id, role, canExport } = await this.workspaces.get(user.id, workspaceId());
      await this.secondFactor.admit(user.id, id);
      return this.withHiddenForms({ userId: user.id, name: user.name, workspaceId: id, role, canExport });
    }
    // No browser adds a token by itself, so its writes need no Origin.
    const caller = await this.tokens.callerOf(token);
    if ((workspaceId() ?? caller.workspaceId) !== caller.workspaceId) throw Refusal.notFound('workspace');
    return this.withHiddenForms(caller);
  }

  private async withHiddenForms(caller: Caller): Promise<Caller> {
    return { ...caller, hiddenFormIds: await hiddenFormIds(this.database, caller) };
  }
}
