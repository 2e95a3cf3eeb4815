// What a bulk action would do to each destination. The preview and the action both go by it.
import type { BulkAction, BulkPreview } from '@waybill/contracts';
import type { Standing } from './standings';

type HeldReason = BulkPreview['held'][number]['reason'];
type LeftOutReason = BulkPreview['leftOut'][number]['reason'];

export interface Planned extends Standing {
  deliveries: number;
  heldBy: HeldReason | null;
  leftOutFor: LeftOutReason | null;
}

const WOULD_CHANGE: Record<Exclude<BulkAction, 'retry'>, (standing: Standing) => boolean> = {
  pause: ({ paused, resuming }) => !paused || Boolean(resuming),
  resume: ({ paused, resuming }) => Boolean(paused) && !resuming,
  persistent: ({ retry }) => retry !== 'persistent',
};

export function planRetry(standings: Standing[], retryable: Map<string, number>): Planned[] {
  return standings.flatMap((standing): Planned | [] => {
    const { id, enabled, paused, resuming, held, reconnectNeeded } = standing;
    const deliveries = retryable.get(id) ?? 0;
    if (deliveries === 0) return [];
    const leftOutFor = !enabled ? 'turned_off' : reconnectNeeded ? 'reconnect_needed' : null;
    const heldBy = paused && !resuming ? 'paused' : held ? 'rate_limited' : null;
    return { deliveries, heldBy, leftOutFor, ...standing };
  });
}

export function planChange(standings: Standing[], action: keyof typeof WOULD_CHANGE): Planned[] {
  return standings.filter(WOULD_CHANGE[action]).map((standing) => ({
    deliveries: standing.waiting,
    heldBy: action === 'resume' && standing.held ? 'rate_limited' : null,
    // It would be found paused when it is turned on again, perhaps months later.
    leftOutFor: action === 'pause' && !standing.enabled ? 'turned_off' : null,
    ...standing,
  }));
}

export const isIncluded = ({ leftOutFor }: Planned): boolean => leftOutFor === null;

function amountsOf(planned: Planned[]): { destinations: number; deliveries: number } {
  const deliveries = planned.reduce((sum, each) => sum + each.deliveries, 0);
  return { destinations: planned.length, deliveries };
}

function byReason<Reason extends string>(planned: Planned[], reasonOf: (each: Planned) => Reason | null) {
  const reasons = new Set(planned.flatMap((each) => reasonOf(each) ?? []));
  return [...reasons]
    .sort()
    .map((reason) => ({ reason, ...amountsOf(planned.filter((each) => reasonOf(each) === reason)) }));
}

export function previewOf(plan: Planned[]): BulkPreview {
  const included = plan.filter(isIncluded);
  return {
    ...amountsOf(included),
    forms: new Set(included.map(({ formId }) => formId)).size,
    held: byReason(included, ({ heldBy }) => heldBy),
    leftOut: byReason(plan, ({ leftOutFor }) => leftOutFor),
  };
}
