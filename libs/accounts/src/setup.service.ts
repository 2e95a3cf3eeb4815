import { Injectable } from '@nestjs/common';
import { record } from '@waybill/audit';
import { Refusal, type SetupRequest } from '@waybill/contracts';
import { claimInstanceValue, Database, newId, UserEntity, Vault } from '@waybill/database';
import { Settings } from '@waybill/settings';
import type { Client } from './client';
import { hashPassword, type Credential } from './passwords';
import { hashToken, linkTo } from './tokens';
import { insertWorkspace } from './workspaces.service';

interface FirstOwner {
  user: Credential;
  workspaceId: string;
}

const ALREADY_SET_UP = 'Waybill is already set up. Sign in instead.';

/** The first owner, from the one-time link or from the settings. */
@Injectable()
export class SetupService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly settings: Settings,
  ) {}

  async isNeeded(): Promise<boolean> {
    return (await this.database.em.count(UserEntity)) === 0;
  }

  /** The same in every process and after a restart. */
  get link(): string {
    return linkTo(this.settings, '/setup', this.token);
  }

  async completeWithLink({ token, ...owner }: SetupRequest, client: Client): Promise<FirstOwner> {
    if (!(await this.isNeeded())) throw new Refusal(409, ALREADY_SET_UP);
    if (hashToken(token) !== hashToken(this.token)) {
      throw new Refusal(
        403,
        'This set-up link is not valid. Open the one that Waybill printed when it started.',
      );
    }
    const created = await this.createFirstOwner(owner, client.exactAddress);
    if (!created) throw new Refusal(409, ALREADY_SET_UP);
    return created;
  }

  async completeFromSettings(): Promise<void> {
    if (this.settings.firstOwner && (await this.isNeeded()))
      await this.createFirstOwner(this.settings.firstOwner);
  }

  private get token(): string {
    return this.vault.sign('set-up link');
  }

  /** Null when another request or process got there first. */
  private async createFirstOwner(
    owner: Omit<SetupRequest, 'token'>,
    address?: string,
  ): Promise<FirstOwner | null> {
    const passwordHash = await hashPassword(owner.password);
    const id = newId();
    return this.database.transaction(async (tx) => {
      if (!(await claimInstanceValue(tx, 'first_owner', id))) return null;
      const { email, name = email, workspaceName = 'My workspace', timeZone = 'UTC', defaultRetry } = owner;
      await tx.em.insert(UserEntity, { id, email, name, passwordHash, createdAt: Date.now() });
      const workspace = await insertWorkspace(tx, id, { name: workspaceName, timeZone, defaultRetry });
      await record(tx, { workspaceId: workspace.id, userId: id, name, address }, 'workspace.created', {
        target: { id: workspace.id, name: workspace.name },
      });
      return { user: { id, passwordHash }, workspaceId: workspace.id };
    });
  }
}
