import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import {
  MOST_SCHEDULER_WEBHOOKS,
  Refusal,
  type CreatedSchedulerWebhook,
  type CreateSchedulerWebhookRequest,
  type SchedulerWebhook,
  type SigningScheduler,
} from '@waybill/contracts';
import { Database, lockRows, newId, NOW, sql, toTimestamp, Vault } from '@waybill/database';
import { MINUTE, SCHEDULERS } from '@waybill/domain';
import { Settings } from '@waybill/settings';
import { BookingsService } from './bookings.service';
import { CalendlySubscriptions } from './calendly-subscriptions';
import { SCHEDULER_DIALECTS } from './scheduler-events';

/** A scheduler's event usually comes within seconds of the browser's report. */
const VERIFIED_WITHIN = 10 * MINUTE;
/** Of all workspaces, which bounds the count's cost. */
const MOST_UNVERIFIED_READ = 2000;

/** For a row of `scheduler_webhooks`. Calendly disables a subscription that keeps failing, and tells us nothing. */
const UNVERIFIED_COUNT = sql`(select count(*) from (
    select submission_id from bookings
    where not verified and provider = scheduler_webhooks.provider and status <> 'moved'
      and booked_at > coalesce(last_event_at, scheduler_webhooks.created_at) and booked_at < ${NOW} - ${VERIFIED_WITHIN}
    order by booked_at desc limit ${MOST_UNVERIFIED_READ}) as unverified
  where (select workspace_id from forms where id = (select form_id from submissions where id = submission_id))
    = scheduler_webhooks.workspace_id)`;

interface WebhookRow {
  id: string;
  workspace_id: string;
  provider: SigningScheduler;
  label: string;
  sealed_secret: string;
  created_at: number;
  last_event_at: number | null;
  last_refused_at: number | null;
  unverified_count?: number;
}

function parseJson(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw new Refusal(400, 'The body is not valid JSON.');
  }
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

  async list(workspaceId: string): Promise<SchedulerWebhook[]> {
    const rows = await this.database.query<WebhookRow>(sql`
      select *, ${UNVERIFIED_COUNT} as unverified_count from scheduler_webhooks
      where workspace_id = ${workspaceId} order by created_at, id`);
    return rows.map((row) => this.present(row));
  }

  async create(
    workspaceId: string,
    request: CreateSchedulerWebhookRequest,
  ): Promise<CreatedSchedulerWebhook> {
    const secret = randomBytes(32).toString('hex');
    if (request.provider === 'calcom')
      return { ...(await this.insert(workspaceId, 'calcom', SCHEDULERS.calcom.title, secret)), secret };

    const user = await this.calendly.userOf(request.token);
    // Stored first: an event that found no such address would end the new subscription.
    const webhook = await this.insert(workspaceId, 'calendly', user.name, secret);
    try {
      const scope = await this.calendly.subscribe(request.token, user, webhook.url, secret);
      const label = `${user.name} (${scope === 'user' ? 'own events' : 'whole organization'})`;
      await this.database.query(sql`update scheduler_webhooks set label = ${label} where id = ${webhook.id}`);
      return { ...webhook, label };
    } catch (error) {
      await this.remove(workspaceId, webhook.id);
      throw error;
    }
  }

  async remove(workspaceId: string, id: string): Promise<void> {
    const removed = await this.database.query(
      sql`delete from scheduler_webhooks where id = ${id} and workspace_id = ${workspaceId} returning id`,
    );
    if (removed.length === 0) throw Refusal.notFound('scheduler webhook');
  }

  async receive(id: string, headers: IncomingHttpHeaders, body: Buffer): Promise<void> {
    const [webhook] = await this.database.query<WebhookRow>(
      sql`select * from scheduler_webhooks where id = ${id}`,
    );
    // On a 410, Calendly deletes its subscription.
    if (!webhook) throw new Refusal(410, 'This scheduler webhook has been removed.');
    const { provider, workspace_id: workspaceId } = webhook;
    const dialect = SCHEDULER_DIALECTS[provider];
    const now = Date.now();
    if (!dialect.isSigned(headers, body, String(this.vault.unseal(webhook.sealed_secret)), now)) {
      // Anyone can send these, so they cost a write a minute at most.
      if (now - (webhook.last_refused_at ?? 0) > MINUTE)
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

  private insert(
    workspaceId: string,
    provider: SigningScheduler,
    label: string,
    secret: string,
  ): Promise<SchedulerWebhook> {
    return this.database.transaction(async (tx) => {
      await tx.query(sql`select 1 from workspaces where id = ${workspaceId} ${lockRows('workspaces')}`);
      const [row] = await tx.query<WebhookRow>(sql`
        insert into scheduler_webhooks (id, workspace_id, provider, label, sealed_secret, created_at)
        select ${newId()}, ${workspaceId}, ${provider}, ${label}, ${this.vault.seal(secret)}, ${NOW}
        where (select count(*) from scheduler_webhooks where workspace_id = ${workspaceId}) < ${MOST_SCHEDULER_WEBHOOKS}
        returning *`);
      if (!row)
        throw new Refusal(409, `A workspace can have at most ${MOST_SCHEDULER_WEBHOOKS} scheduler webhooks.`);
      return this.present(row);
    });
  }

  private present(row: WebhookRow): SchedulerWebhook {
    return {
      id: row.id,
      provider: row.provider,
      label: row.label,
      url: `${this.settings.publicUrl}/public/v1/scheduler-webhooks/${row.id}`,
      createdAt: toTimestamp(row.created_at),
      lastEventAt: toTimestamp(row.last_event_at),
      lastRefusedAt: toTimestamp(row.last_refused_at),
      unverifiedCount: row.unverified_count ?? 0,
    };
  }
}
