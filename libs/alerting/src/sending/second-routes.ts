import { Injectable } from '@nestjs/common';
import type { SecondRoute, SecondRouteRequest } from '@waybill/contracts';
import { Database, SecondRouteEntity, Vault } from '@waybill/database';
import { HttpClient, loginHeader } from '@waybill/destinations';
import { SECOND, type Problem } from '@waybill/domain';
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

  async find(workspaceId: string): Promise<OpenRoute | null> {
    const route = await this.database.em.findOne(SecondRouteEntity, { workspaceId });
    return route && { kind: route.kind, url: this.open(route.sealedUrl) };
  }

  async set(workspaceId: string, { kind, url }: SecondRouteRequest): Promise<SecondRoute> {
    await this.database.em.upsert(SecondRouteEntity, { workspaceId, kind, sealedUrl: this.vault.seal(url) });
    return { kind, host: new URL(url).host };
  }

  async remove(workspaceId: string): Promise<void> {
    await this.database.em.nativeDelete(SecondRouteEntity, { workspaceId });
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
