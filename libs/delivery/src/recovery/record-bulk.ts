import { recordEach, type Actor, type Details } from '@waybill/audit';
import type { AuditAction, BulkAction } from '@waybill/contracts';
import type { Queries, SqlQueries } from '@waybill/database';
import type { DestinationKinds } from '@waybill/destinations';
import { giveWayIfDue } from '@waybill/runtime';
import type { Planned } from './bulk-plan';

export interface Labelled extends Planned {
  /** What its card calls it. */
  label: string;
}

const RECORDED_AS: Record<BulkAction, AuditAction> = {
  retry: 'repair.retried',
  pause: 'repair.paused',
  resume: 'repair.resumed',
  persistent: 'destination.changed',
};

function detailsOf(action: BulkAction, { deliveries, retry }: Planned): Details {
  if (action === 'persistent') return { retry: { from: retry, to: 'persistent' } };
  return action === 'retry' ? { count: deliveries } : { waiting: deliveries };
}

/** A label takes the configs of all a form's destinations, so call this outside a transaction. */
export async function withLabels(
  queries: Queries,
  kinds: DestinationKinds,
  planned: Planned[],
): Promise<Labelled[]> {
  const byForm = new Map<string, ReturnType<DestinationKinds['describeAll']>>();
  const labelled: Labelled[] = [];
  for (const each of planned) {
    await giveWayIfDue();
    const describe = byForm.get(each.formId) ?? (await kinds.describeInForms(queries, [each.formId]));
    byForm.set(each.formId, describe);
    labelled.push({ ...each, label: describe(each.id).label });
  }
  return labelled;
}

/** Each destination gets an entry, as if it had been done by itself, so that a form's log is whole. */
export function recordBulk(
  tx: SqlQueries,
  actor: Actor,
  action: BulkAction,
  changed: Labelled[],
): Promise<void> {
  const subjects = changed.map((each) => ({
    formId: each.formId,
    target: { id: each.id, name: each.label },
    details: { ...detailsOf(action, each), inBulk: true },
  }));
  return recordEach(tx, actor, RECORDED_AS[action], subjects);
}
