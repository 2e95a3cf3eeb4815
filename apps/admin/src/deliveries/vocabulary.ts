import { CircleAlert, CircleCheck, CircleDashed, CircleSlash, Clock, RotateCw } from '@lucide/vue';
import type { Attempt, DeliveryRow } from '@waybill/contracts';
import type { DeliveryEvent, DeliveryState, Health } from '@waybill/domain';
import type { Component } from 'vue';
import type { Tone } from '../ui';

/** A status is always shown by word and icon as well as colour. */
interface Look {
  word: string;
  tone: Tone;
  icon: Component;
}

export const HEALTH: Record<Health, Look> = {
  needs_attention: { word: 'Needs attention', tone: 'danger', icon: CircleAlert },
  retry_scheduled: { word: 'Retry scheduled', tone: 'warning', icon: Clock },
  healthy: { word: 'Healthy', tone: 'success', icon: CircleCheck },
  no_activity: { word: 'No activity', tone: 'neutral', icon: CircleDashed },
};

export const STATES: Record<DeliveryState, Look> = {
  queued: { word: 'Queued', tone: 'accent', icon: Clock },
  retrying: { word: 'Retrying', tone: 'warning', icon: RotateCw },
  delivered: { word: 'Delivered', tone: 'success', icon: CircleCheck },
  failed: { word: 'Failed', tone: 'danger', icon: CircleAlert },
  skipped: { word: 'Skipped', tone: 'neutral', icon: CircleSlash },
};

export const IN_PROGRESS: Look = { ...STATES.queued, word: 'In progress' };

export const OUTCOMES: Record<Attempt['outcome'], Look> = {
  delivered: STATES.delivered,
  retry: STATES.failed,
  refused: { ...STATES.failed, word: 'Refused' },
  reauthorize: { ...STATES.failed, word: 'Access refused' },
  rate_limited: { word: 'Rate limited', tone: 'warning', icon: Clock },
  skipped: STATES.skipped,
  in_flight: IN_PROGRESS,
  interrupted: { ...STATES.skipped, word: 'Interrupted' },
};

const EVENTS: Record<DeliveryEvent, string> = {
  partial: 'Partial response',
  complete: 'Complete response',
  abandoned: 'Abandoned response',
  booking: 'Booking',
  test: 'Sample answers',
};

export function eventWords({ event, resend }: Pick<DeliveryRow, 'event' | 'resend'>): string {
  return resend > 0
    ? `${EVENTS[event]} (${event === 'booking' ? 'change' : 're-send'} ${resend})`
    : EVENTS[event];
}

/** The tone of what is said about a row: a delivered one's warning, a skipped one's reason, or an error. */
export function errorTone(status: DeliveryState): Tone {
  return status === 'delivered' ? 'warning' : STATES[status].tone;
}

export function remarkOn({ error, warning }: Pick<DeliveryRow, 'error' | 'warning'>): string | null {
  return error ?? warning;
}

export const WAITS: Record<NonNullable<DeliveryRow['waitsFor']>, string> = {
  earlier_delivery: 'Behind an earlier delivery',
  rate_limit: 'Waiting for the rate limit',
  recovery: 'Waiting for its turn',
};
