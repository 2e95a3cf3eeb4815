import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import {
  MOST_SCHEDULER_WEBHOOKS,
  Refusal,
  type CreatedSchedulerWebhook,
  type CreateSchedulerWebhookRequest,
  type SchedulerWebhook,
  type SigningScheduler,
} from '@waybill/contracts';
import {
  Database,
  lockRows,
  newId,
  NOW,
  SchedulerWebhookEntity,
  sql,
  toTimestamp,
  Vault,
  type Queries,
  type SchedulerWebhookRecord,
} from '@waybill/database';
import { MINUTE, SCHEDULERS } from '@waybill/domain';
import type { Reach } from '@waybill/forms';
import { Settings } from '@waybill/settings';
import { BookingsService } from './bookings.service';
import { CalendlySubscriptions } from './calendly-subscriptions';
import { SCHEDULER_DIALECTS } from './scheduler-events';
import { countUnverifiedBookings } from './unverified-bookings';

type Receiving = Pick<SchedulerWebhookRecord, 'provider' | 'workspaceId' | 'sealedSecret' | 'lastRefusedAt'>;

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new Refusal(400, 'The body is not valid JSON.');
  }
}

function recordWebhook(
  tx: Queries,
  actor: Actor,
  what: 'created' | 'removed',
  { id, label, provider }: Pick<SchedulerWebhook, 'id' | 'label' | 'provider'>,
): Promise<void> {
  return record(tx, actor, `scheduler_webhook.${what}`, {
    target: { id, name: label },
    details: { provider },
  });
}

/** The addresses at which schedulers tell a workspace of bookings, and what arrives there. */
@Injectable()
export class SchedulerWebhooksService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly settings: Settings,
    private readonly calendly: CalendlySubscriptions,
    private readonly bookings: BookingsService,
  ) {}

  async list(reach: Reach): Promise<SchedulerWebhook[]> {
    const webhooks = await this.database.em.find(
      SchedulerWebhookEntity,
      { workspaceId: reach.workspaceId },
      { orderBy: { createdAt: 'asc', id: 'asc' } },
    );
    const unverified = await countUnverifiedBookings(this.database, reach);
    return webhooks.map((webhook) => this.present(webhook, unverified.get(webhook.id)));
  }

  async create(actor: Actor, request: CreateSchedulerWebhookRequest): Promise<CreatedSchedulerWebhook> {
    const secret = randomBytes(32).toString('hex');
    const { workspaceId } = actor;
    if (request.provider === 'calcom') {
      return this.database.transaction(async (tx) => {
        const webhook = await this.insert(tx, workspaceId, 'calcom', SCHEDULERS.calcom.title, secret);
        await recordWebhook(tx, actor, 'created', webhook);
        return { ...webhook, secret };
      });
    }

    const user = await this.calendly.userOf(request.token);
    // Stored first: an event that found no such address would end the new subscription.
    const webhook = await this.database.transaction((tx) =>
      this.insert(tx, workspaceId, 'calendly', user.name, secret),
    );
    try {
      const scope = await this.calendly.subscribe(request.token, user, webhook.url, secret);
      const label = `${user.name} (${scope === 'user' ? 'own events' : 'whole organization'})`;
      // Recorded only now, since one that Calendly refuses is taken back.
      await this.database.transaction(async (tx) => {
        await tx.em.nativeUpdate(SchedulerWebhookEntity, { id: webhook.id }, { label });
        await recordWebhook(tx, actor, 'created', { ...webhook, label });
      });
      return { ...webhook, label };
    } catch (error) {
      await this.database.em.nativeDelete(SchedulerWebhookEntity, { id: webhook.id });
      throw error;
    }
  }

  remove(actor: Actor, id: string): Promise<void> {
    return this.database.transaction(async (tx) => {
      const [removed] = await tx.query<Pick<SchedulerWebhook, 'id' | 'label' | 'provider'>>(sql`
        delete from scheduler_webhooks where id = ${id} and workspace_id = ${actor.workspaceId}
        returning id, label, provider`);
      if (!removed) throw Refusal.notFound('scheduler webhook');
      await recordWebhook(tx, actor, 'removed', removed);
    });
  }

  /** Anyone can call this, so it is SQL: MikroORM would have SQLite prepare a statement for each id. */
  async receive(id: string, headers: IncomingHttpHeaders, body: Buffer): Promise<void> {
    const [webhook] = await this.database.query<Receiving>(sql`
      select provider, workspace_id as "workspaceId", sealed_secret as "sealedSecret", last_refused_at as "lastRefusedAt"
      from scheduler_webhooks where id = ${id}`);
    // On a 410, Calendly deletes its subscription.
    if (!webhook) throw new Refusal(410, 'This scheduler webhook has been removed.');
    const { provider, workspaceId } = webhook;
    const dialect = SCHEDULER_DIALECTS[provider];
    const now = Date.now();
    const secret = this.vault.unsealIfIntact(webhook.sealedSecret);
    if (typeof secret !== 'string')
      throw new Refusal(401, "This webhook's secret cannot be read. Add the scheduler again in Waybill.");
    if (!dialect.isSigned(headers, body, secret, now)) {
      // Anyone can send these, so they cost a write a minute at most.
      if (now - (webhook.lastRefusedAt ?? 0) > MINUTE)
        await this.database.query(
          sql`update scheduler_webhooks set last_refused_at = ${NOW} where id = ${id}`,
        );
      throw new Refusal(401, 'The signature is missing, out of date, or made with another secret.');
    }
    const event = dialect.read(parseJson(body), now);
    if (event)
      await this.bookings.reportFromScheduler(
        workspaceId,
        { ...event.report, provider, verified: true },
        event.token,
      );
    await this.database.query(sql`update scheduler_webhooks set last_event_at = ${NOW} where id = ${id}`);
  }

  private async insert(
    tx: Queries,
    workspaceId: string,
    provider: SigningScheduler,
    label: string,
    secret: string,
  ): Promise<SchedulerWebhook> {
    const [workspace] = await tx.query<{ now: number }>(
      sql`select ${NOW} as now from workspaces where id = ${workspaceId} ${lockRows('workspaces')}`,
    );
    if (!workspace) throw Refusal.notFound('workspace');
    if ((await tx.em.count(SchedulerWebhookEntity, { workspaceId })) >= MOST_SCHEDULER_WEBHOOKS)
      throw new Refusal(409, `A workspace can have at most ${MOST_SCHEDULER_WEBHOOKS} scheduler webhooks.`);
    const webhook = tx.em.create(SchedulerWebhookEntity, {
      id: newId(),
      workspaceId,
      provider,
      label,
      sealedSecret: this.vault.seal(secret),
      createdAt: workspace.now,
    });
    return this.present(webhook);
  }

  private present(webhook: SchedulerWebhookRecord, unverifiedCount = 0): SchedulerWebhook {
    const { id, provider, label, createdAt, lastEventAt = null, lastRefusedAt = null } = webhook;
    return {
      id,
      provider,
      label,
      url: `${this.settings.publicUrl}/public/v1/scheduler-webhooks/${id}`,
      createdAt: toTimestamp(createdAt),
      lastEventAt: toTimestamp(lastEventAt),
      lastRefusedAt: toTimestamp(lastRefusedAt),
      ...(this.vault.unsealIfIntact(webhook.sealedSecret) === undefined && { damaged: true }),
      unverifiedCount,
    };
  }
}
