import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import type { SecondRoute, SecondRouteRequest } from '@waybill/contracts';
import { Database, SecondRouteEntity, Vault, type Queries } from '@waybill/database';
import { HttpClient, loginHeader } from '@waybill/destinations';
import { SECOND, type Problem } from '@waybill/domain';
import { lockWorkspace } from '../lock-workspace';
import { slackMessage } from './slack-message';
import type { Notification } from './wording';

const TIMEOUT_MS = 10 * SECOND;
const CHECK_ROUTE = "Check the second route's address on the Alerts page.";

const DAMAGED: Problem = {
  code: 'damaged_route',
  summary: "The second route's stored address cannot be read.",
  advice: 'Enter it again on the Alerts page.',
};

export interface OpenRoute {
  kind: SecondRoute['kind'];
  /** Null when what is stored cannot be decrypted, or is no URL. */
  url: URL | null;
}

export function shownRoute({ kind, url }: OpenRoute): SecondRoute {
  return url ? { kind, host: url.host } : { kind, host: '', damaged: true };
}

/** A workspace's way of being told when mail is the thing that broke. */
@Injectable()
export class SecondRoutes {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly http: HttpClient,
  ) {}

  async find(workspaceId: string, queries: Queries = this.database): Promise<OpenRoute | null> {
    const route = await queries.em.findOne(SecondRouteEntity, { workspaceId }, { disableIdentityMap: true });
    return route && { kind: route.kind, url: this.open(route.sealedUrl) };
  }

  async set(actor: Actor, { kind, url }: SecondRouteRequest): Promise<SecondRoute> {
    const { workspaceId } = actor;
    const route = { kind, url: new URL(url) };
    await this.database.transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId);
      const before = await this.find(workspaceId, tx);
      const addressChanged = before?.url?.href !== route.url.href;
      if (before?.kind === kind && !addressChanged) return;
      await tx.em.upsert(SecondRouteEntity, { workspaceId, kind, sealedUrl: this.vault.seal(url) });
      const secondRoute = before?.kind === kind ? kind : { from: before?.kind ?? null, to: kind };
      await record(tx, actor, 'alerts.changed', { details: { secondRoute, addressChanged } });
    });
    return shownRoute(route);
  }

  remove(actor: Actor): Promise<void> {
    const { workspaceId } = actor;
    return this.database.transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId);
      const before = await this.find(workspaceId, tx);
      if (!before) return;
      await tx.em.nativeDelete(SecondRouteEntity, { workspaceId });
      await record(tx, actor, 'alerts.changed', {
        details: { secondRoute: { from: before.kind, to: null } },
      });
    });
  }

  /** Returns why it did not arrive, or null when it did. */
  async post(
    { kind, url }: OpenRoute,
    notification: Notification,
    signal?: AbortSignal,
  ): Promise<Problem | null> {
    if (!url) return DAMAGED;
    const result = await this.http.send({
      method: 'POST',
      url,
      headers: {
        'content-type': 'application/json',
        'user-agent': 'Waybill',
        ...loginHeader(url),
      },
      body: JSON.stringify(kind === 'slack' ? slackMessage(notification) : notification.data),
      timeoutMs: TIMEOUT_MS,
      statusDecides: true,
      signal,
    });
    if (!result.response) return { ...result.problem, advice: CHECK_ROUTE };
    const { status } = result.response;
    if (status >= 200 && status < 300) return null;
    return { code: `http_${status}`, summary: `${url.host} answered HTTP ${status}.`, advice: CHECK_ROUTE };
  }

  private open(sealedUrl: string): URL | null {
    try {
      return new URL(this.vault.unseal(sealedUrl) as string);
    } catch {
      return null;
    }
  }
}
