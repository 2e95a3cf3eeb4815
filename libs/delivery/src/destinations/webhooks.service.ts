import { Injectable } from '@nestjs/common';
import { type Actor } from '@waybill/audit';
import { idSchema, Refusal, type Page, type PageQuery, type WebhookInventoryItem } from '@waybill/contracts';
import {
  Database,
  empty,
  fromJson,
  sql,
  toTimestamp,
  Vault,
  type Flag,
  type Json,
  type Sql,
} from '@waybill/database';
import { DestinationKinds, WebhookKind, type StoredWebhook } from '@waybill/destinations';
import type { AbandonedTrigger, Trigger } from '@waybill/domain';
import { isSeen, type Reach } from '@waybill/forms';
import { ownTurn } from '@waybill/runtime';
import { healthOfForms } from '../activity/backlog';
import { DestinationAudit } from './destination-audit';
import { findLockedDestination } from './destinations.service';

const WEBHOOKS_A_BATCH = 200;

interface InventoryRow {
  id: string;
  enabled: Flag;
  paused: Flag;
  triggers: Json<Trigger[]>;
  abandoned: Json<AbandonedTrigger> | null;
  formId: string;
  formName: string;
}

/** What only webhooks have: a signing secret, and the workspace's inventory. */
@Injectable()
export class WebhooksService {
  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    private readonly kinds: DestinationKinds,
    private readonly webhook: WebhookKind,
    private readonly audit: DestinationAudit,
  ) {}

  rotateSecret(actor: Actor, id: string, supplied?: string): Promise<{ secret: string }> {
    return this.database.transaction(async (tx) => {
      const destination = await findLockedDestination(tx, actor.workspaceId, id);
      if (destination.kind !== 'webhook') throw new Refusal(409, 'Only a webhook has a signing secret.');
      const stored = this.kinds.openIfIntact(destination);
      if (!stored)
        throw new Refusal(409, "This webhook's stored settings cannot be read. Enter them again first.");
      const { config, secret } = this.webhook.withSecret(stored.config as StoredWebhook, supplied);
      destination.sealedConfig = this.vault.seal(config);
      await this.audit.record(tx, actor, 'destination.secret_rotated', destination);
      return { secret };
    });
  }

  /** The newest form first. The cursor is the id of the next page's first webhook. */
  async inventory(reach: Reach, { limit, cursor }: PageQuery): Promise<Page<WebhookInventoryItem>> {
    const items: WebhookInventoryItem[] = [];
    let next = cursor;
    do {
      const size = Math.min(limit - items.length, WEBHOOKS_A_BATCH);
      const rows = await this.webhooksFrom(reach, next, size + 1);
      if (next && rows[0]?.id !== next) {
        // The webhook that was to come next has been removed.
        if (!cursor) return this.inventory(reach, { limit });
        throw Refusal.invalidField('cursor', 'The list has changed. Start again from its first page.');
      }
      next = rows[size]?.id;
      items.push(...(await this.toItems(rows.slice(0, size))));
      await ownTurn();
    } while (next && items.length < limit);
    return { items, nextCursor: next ?? null };
  }

  private async webhooksFrom(
    reach: Reach,
    firstId: string | undefined,
    count: number,
  ): Promise<InventoryRow[]> {
    if (firstId && !idSchema.safeParse(firstId).success) return [];
    const first = (columns: Sql) =>
      sql`(select ${columns} from destinations as d join forms as f on f.id = d.form_id where d.id = ${firstId ?? null})`;
    const formOfFirst = first(sql`f.created_at, f.id`);
    const fromFirst = sql`and forms.created_at <= ${first(sql`f.created_at`)} and ((forms.created_at, forms.id) < ${formOfFirst}
      or (forms.id = ${first(sql`f.id`)} and (destinations.created_at, destinations.id) >= ${first(sql`d.created_at, d.id`)}))`;
    return this.database.query<InventoryRow>(sql`
      select destinations.id, enabled, paused, triggers, abandoned, forms.id as "formId", forms.name as "formName"
      from forms cross join destinations
      where workspace_id = ${reach.workspaceId} and ${isSeen(sql`forms.id`, reach)}
        and form_id = forms.id and kind = 'webhook' ${firstId ? fromFirst : empty}
      order by forms.created_at desc, forms.id desc, destinations.created_at, destinations.id limit ${count}`);
  }

  private async toItems(rows: InventoryRow[]): Promise<WebhookInventoryItem[]> {
    const formIds = [...new Set(rows.map(({ formId }) => formId))];
    const healthOf = await healthOfForms(this.database, formIds, sql`kind = 'webhook'`);
    const describe = await this.kinds.describeInForms(this.database, formIds);
    return rows.map((row) => {
      const { id, formId, formName } = row;
      const { failedCount, lastFailureAt } = healthOf(formId);
      return {
        id,
        formId,
        formName,
        label: describe(id).label,
        enabled: Boolean(row.enabled),
        paused: Boolean(row.paused),
        triggerOn: fromJson(row.triggers).filter((trigger) => trigger !== 'abandoned'),
        abandoned: fromJson(row.abandoned),
        failedCount,
        lastFailureAt: toTimestamp(lastFailureAt),
      };
    });
  }
}
