import { Injectable } from '@nestjs/common';
import {
  decodeCursor,
  pageOf,
  type Alert,
  type AlertMessage,
  type AlertStatus,
  type Page,
  type PageQuery,
} from '@waybill/contracts';
import {
  AlertEntity,
  AlertMessageEntity,
  Database,
  FormEntity,
  fromJson,
  olderThan,
  sql,
  toTimestamp,
  type AlertMessageRecord,
  type Json,
} from '@waybill/database';
import { mailOfWorkers } from '@waybill/delivery';
import { DestinationKinds, MailHealth } from '@waybill/destinations';
import type { Problem } from '@waybill/domain';
import { SecondRoutes } from './sending/second-routes';

function toMessage({ route, state, sentTo, problem }: AlertMessageRecord): AlertMessage {
  return { route, status: state, sentTo, error: problem?.summary ?? null };
}

/** What the admin shows about alerting. */
@Injectable()
export class AlertsService {
  constructor(
    private readonly database: Database,
    private readonly kinds: DestinationKinds,
    private readonly mailHealth: MailHealth,
    private readonly routes: SecondRoutes,
  ) {}

  async status(workspaceId: string): Promise<AlertStatus> {
    const route = await this.routes.find(workspaceId);
    const [unsent] = await this.database.query<{ problem: Json<Problem> }>(sql`
      select problem from alert_messages
      where route = 'email' and due_at is not null and problem is not null
        and (select workspace_id from alerts where id = alert_id) = ${workspaceId}
      order by due_at desc limit 1`);
    return {
      mail: await this.mailHealth.status(await mailOfWorkers(this.database)),
      secondRoute: route ? { kind: route.kind, host: route.url.host } : null,
      unsentMailError: unsent ? fromJson(unsent.problem).summary : null,
    };
  }

  async list(workspaceId: string, { limit, cursor }: PageQuery): Promise<Page<Alert>> {
    const { em } = this.database;
    const alerts = await em.find(
      AlertEntity,
      { workspaceId, ...olderThan('raisedAt', decodeCursor(cursor)) },
      { orderBy: { raisedAt: 'desc', id: 'desc' }, limit: limit + 1 },
    );
    const { items, nextCursor } = pageOf(alerts, limit, (alert) => alert.raisedAt);
    const formIds = items.map(({ formId }) => formId);
    const forms = await em.find(FormEntity, { id: formIds }, { fields: ['name'] });
    const messages = await em.find(
      AlertMessageEntity,
      { alertId: items.map(({ id }) => id) },
      { orderBy: { route: 'asc' } },
    );
    const describe = await this.kinds.describeInForms(this.database, formIds);
    return {
      nextCursor,
      items: items.flatMap(({ id, formId, destinationId, reason, day, raisedAt }) => {
        const formName = forms.find((form) => form.id === formId)?.name;
        // Its form has just been deleted.
        if (formName === undefined) return [];
        return {
          id,
          formId,
          formName,
          destinationId,
          reason,
          day,
          label: describe(destinationId).label,
          raisedAt: toTimestamp(raisedAt),
          messages: messages.filter(({ alertId }) => alertId === id).map(toMessage),
        };
      }),
    };
  }
}
