import { recordEach, type Actor, type Details } from '@waybill/audit';
import type { AuditAction, BulkAction } from '@waybill/contracts';
import type { SqlQueries } from '@waybill/database';
import type { Planned } from './bulk-plan';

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

/** Each destination gets an entry, as if it had been done by itself, so that a form's log is whole. */
export function recordBulk(
  tx: SqlQueries,
  actor: Actor,
  action: BulkAction,
  changed: Planned[],
): Promise<void> {
  const subjects = changed.map((each) => ({
    formId: each.formId,
    target: { id: each.id, name: each.name ?? each.kind },
    details: { ...detailsOf(action, each), inBulk: true },
  }));
  return recordEach(tx, actor, RECORDED_AS[action], subjects);
}
