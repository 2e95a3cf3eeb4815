import type { DeliveryState } from './state';

/** One of a destination's deliveries of a response. */
export type PastDelivery = DeliveryState | 'dismissed';

/** `settled` is left alone: it has arrived, is on its way, or is there to be retried. */
export type PastResponseStatus = 'settled' | 'missing' | 'dismissed';

/**
 * How "Send past responses" sees a response, from the destination's deliveries of it, oldest first. `targetsHaveIt`
 * is null for a destination that is its own target, where its deliveries alone can tell.
 */
export function pastResponseStatus(
  deliveries: PastDelivery[],
  targetsHaveIt: boolean | null,
): PastResponseStatus {
  const isOpen = deliveries.some((state) => state === 'queued' || state === 'retrying' || state === 'failed');
  if (isOpen || (targetsHaveIt ?? deliveries.includes('delivered'))) return 'settled';
  return deliveries.findLast((state) => state !== 'skipped') === 'dismissed' ? 'dismissed' : 'missing';
}
