import { Injectable } from '@nestjs/common';
import { record, type Actor } from '@waybill/audit';
import {
  decodeCursor,
  pageOf,
  type Alert,
  type AlertMessage,
  type AlertSettings,
  type AlertStatus,
  type Page,
  type PageQuery,
} from '@waybill/contracts';
import {
  AlertEntity,
  AlertMessageEntity,
  AlertSettingsEntity,
  Database,
  FormEntity,
  olderThan,
  toTimestamp,
  type AlertMessageRecord,
} from '@waybill/database';
import { mailOfWorkers } from '@waybill/delivery';
import { DestinationKinds, MailHealth } from '@waybill/destinations';
import type { Reach } from '@waybill/forms';
import { lockWorkspace } from './lock-workspace';
import { mailsOfAlerts, unsentMailProblem, type MailOfAlert } from './mail/mails';
import { SecondRoutes, shownRoute } from './sending/second-routes';

function toMessage(
  { route, state, sentTo, problem }: AlertMessageRecord,
  ofAlert: MailOfAlert[],
): AlertMessage {
  const mails = route === 'email' ? ofAlert : [];
  const unsent = mails.filter(({ dueAt }) => dueAt !== null);
  const held = unsent.find(({ kind, attempts }) => kind === 'shared' && attempts === 0);
  return {
    route,
    status: state,
    sentTo: [...sentTo, ...mails.filter(({ dueAt }) => dueAt === null).map(({ recipient }) => recipient)],
    error: (unsent.find((mail) => mail.problem)?.problem ?? problem)?.summary ?? null,
    sharedWith: Math.max(0, ...mails.map(({ alertCount }) => alertCount - 1)),
    heldUntil: toTimestamp(held?.dueAt ?? null),
  };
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

  async status(reach: Reach): Promise<AlertStatus> {
    const { workspaceId } = reach;
    const route = await this.routes.find(workspaceId);
    const unsent = await unsentMailProblem(this.database, reach);
    return {
      mail: await this.mailHealth.status(await mailOfWorkers(this.database)),
      secondRoute: route && shownRoute(route),
      unsentMailError: unsent?.summary ?? null,
      allClear: (await this.database.em.count(AlertSettingsEntity, { workspaceId, allClear: true })) > 0,
    };
  }

  async changeSettings(actor: Actor & Reach, { allClear }: AlertSettings): Promise<AlertStatus> {
    const { workspaceId } = actor;
    await this.database.transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId);
      const before = (await tx.em.count(AlertSettingsEntity, { workspaceId, allClear: true })) > 0;
      if (before === allClear) return;
      await tx.em.upsert(AlertSettingsEntity, { workspaceId, allClear });
      await record(tx, actor, 'alerts.changed', { details: { allClear: { from: before, to: allClear } } });
    });
    return this.status(actor);
  }

  async list({ workspaceId, hiddenFormIds = [] }: Reach, { limit, cursor }: PageQuery): Promise<Page<Alert>> {
    const { em } = this.database;
    const alerts = await em.find(
      AlertEntity,
      { workspaceId, formId: { $nin: [...hiddenFormIds] }, ...olderThan('raisedAt', decodeCursor(cursor)) },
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
    const mails = await mailsOfAlerts(
      this.database,
      items.map(({ id }) => id),
      hiddenFormIds,
    );
    const describe = await this.kinds.describeInForms(this.database, formIds);
    return {
      nextCursor,
      items: items.flatMap(({ id, formId, destinationId, reason, day, raisedAt, ending }) => {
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
          messages: messages
            .filter(({ alertId }) => alertId === id)
            .map((message) =>
              toMessage(
                message,
                mails.filter(({ alertId }) => alertId === id),
              ),
            ),
          arrived: ending === 'arrived',
        };
      }),
    };
  }
}
