import {
  CloudOff,
  FileX,
  Gauge,
  Hourglass,
  KeyRound,
  Pause,
  RotateCw,
  SearchX,
  ShieldAlert,
  TriangleAlert,
  Unplug,
} from '@lucide/vue';
import type { TroubleGroup } from '@waybill/contracts';
import type { TroubleCause } from '@waybill/domain';
import type { Component } from 'vue';
import { HEALTH } from '../../deliveries/vocabulary';

export const CAUSE_ICONS: Record<TroubleCause, Component> = {
  unavailable: CloudOff,
  rate_limited: Gauge,
  access: KeyRound,
  certificate: ShieldAlert,
  not_found: SearchX,
  rejected: FileX,
  other: TriangleAlert,
  stalled: Hourglass,
  paused: Pause,
};

export const isAllPaused = ({ pausedCount, destinationCount }: TroubleGroup) =>
  pausedCount === destinationCount;

/** The first status that holds, as on a destination's card. */
export function statusOf(group: TroubleGroup, isRepairing: boolean): (typeof HEALTH)['healthy'] {
  if (group.reconnectId) return { word: 'Reconnect needed', tone: 'danger', icon: Unplug };
  if (group.failedCount > 0) return HEALTH.needs_attention;
  if (isAllPaused(group)) return { word: 'Paused', tone: 'warning', icon: Pause };
  if (isRepairing && group.answeredAt) return { word: 'Recovering', tone: 'accent', icon: RotateCw };
  if (group.cause === 'stalled') return { word: 'Stalled', tone: 'warning', icon: Hourglass };
  return HEALTH.retry_scheduled;
}
