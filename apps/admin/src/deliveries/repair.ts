import type { DeliveryRow, HeldDestination, RepairResult } from '@waybill/contracts';
import { isPending } from '@waybill/domain';
import { count, deliveries, plural } from '../format/numbers';
import { repair, type RepairTarget } from '../queries/deliveries';
import { confirm } from '../ui';

// Each repair returns the words that report it, or nothing when the person backed out.

const MOST_NAMED = 3;

function named(destinations: HeldDestination[]): string {
  if (destinations.length > MOST_NAMED) return `${count(destinations.length)} destinations`;
  return new Intl.ListFormat('en-GB').format(destinations.map(({ label }) => label));
}

/** Why what was queued does not go at once, if it does not. */
function whyHeld(held: HeldDestination[]): string[] {
  const paused = held.filter(({ reason }) => reason === 'paused');
  const limited = held.filter(({ reason }) => reason === 'rate_limited');
  const throttled = held.filter(({ reason }) => reason === 'throttled');
  const [is, it] = paused.length === 1 ? ['is', 'it'] : ['are', 'them'];
  return [
    paused.length > 0 && `${named(paused)} ${is} paused. Resume ${it} to send.`,
    limited.length > 0 && `${named(limited)} asked Waybill to slow down. Sending goes on after that wait.`,
    throttled.length > 0 && `${named(throttled)} reached the rate limit. Sending goes on as it allows.`,
  ].filter((sentence) => sentence !== false);
}

export function repairReport(
  result: RepairResult,
  done: 'queued' | 'dismissed',
  nothing = `Nothing was ${done}`,
): string {
  const changed = `${deliveries(result.count)} ${done}`;
  const report = result.continuing
    ? `${changed} so far; the rest follow`
    : result.count > 0
      ? changed
      : nothing;
  return result.held ? [`${report}.`, ...whyHeld(result.held)].join(' ') : report;
}

export async function retryNow(target: RepairTarget): Promise<string> {
  const result = await repair('retry', target);
  return repairReport(result, 'queued', 'Nothing to retry: all are delivered or already queued');
}

export async function dismiss(target: RepairTarget, failedCount = 1): Promise<string | undefined> {
  const confirmed = await confirm({
    title: `Dismiss ${plural(failedCount, 'failed delivery', 'failed deliveries')}?`,
    message:
      'A dismissed delivery is marked as skipped: it is never retried and raises no more alerts. The response itself is kept.',
    action: failedCount === 1 ? 'Dismiss' : `Dismiss ${count(failedCount)}`,
    danger: true,
  });
  if (!confirmed) return undefined;
  return repairReport(await repair('dismiss', target), 'dismissed', 'Nothing left to dismiss');
}

/** Tests are sent once, and a deleted response leaves nothing to send. */
export function canRetry({ status, submissionId }: DeliveryRow): boolean {
  return submissionId !== null && (status === 'failed' || isPending(status));
}
