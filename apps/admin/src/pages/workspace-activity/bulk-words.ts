import { Hourglass, Pause, Play, RotateCw } from '@lucide/vue';
import type { BulkAction, BulkPreview, BulkResult } from '@waybill/contracts';
import type { Component } from 'vue';
import { repairReport } from '../../deliveries/repair';
import { deliveries, plural } from '../../format/numbers';

interface BulkWords {
  icon: Component;
  ofGroup: string;
  ofEverything: string;
  /** What it will do, and what follows from that. */
  willDo(preview: BulkPreview): string;
  effect(preview: BulkPreview): string;
  nothing: string;
  confirm(preview: BulkPreview): string;
  report(result: BulkResult): string;
}

const destinations = (amount: number) => plural(amount, 'destination');
const inForms = (preview: BulkPreview) =>
  `${destinations(preview.destinations)} in ${plural(preview.forms, 'form')}`;

export const BULK_WORDS: Record<BulkAction, BulkWords> = {
  retry: {
    icon: RotateCw,
    ofGroup: 'Retry now',
    ofEverything: 'Retry everything',
    willDo: (preview) => `${deliveries(preview.deliveries)} will be retried, for ${inForms(preview)}.`,
    effect: () =>
      'Sending keeps to a pace that each host can take. What has already arrived is not sent again.',
    nothing: 'There is nothing to retry.',
    confirm: (preview) => `Retry ${deliveries(preview.deliveries)}`,
    report: (result) =>
      repairReport(result, 'queued', 'Nothing to retry: all are delivered or already queued'),
  },
  pause: {
    icon: Pause,
    ofGroup: 'Pause',
    ofEverything: 'Pause everything',
    willDo: (preview) => `${inForms(preview)} will be paused.`,
    effect: () => 'Responses are still stored and queued, and are sent when you resume.',
    nothing: 'There is nothing to pause.',
    confirm: (preview) => `Pause ${destinations(preview.destinations)}`,
    report: ({ count }) => `Paused ${destinations(count)}`,
  },
  resume: {
    icon: Play,
    ofGroup: 'Resume',
    ofEverything: 'Resume everything',
    willDo: (preview) => `${inForms(preview)} will be resumed.`,
    effect: (preview) =>
      preview.deliveries > 0
        ? `${plural(preview.deliveries, 'delivery is', 'deliveries are')} waiting, and will go at a pace that each host can take.`
        : 'No delivery is waiting.',
    nothing: 'Nothing is paused.',
    confirm: (preview) => `Resume ${destinations(preview.destinations)}`,
    report: ({ count }) => `Resumed ${destinations(count)}`,
  },
  persistent: {
    icon: Hourglass,
    ofGroup: 'Switch to Persistent',
    ofEverything: 'Switch everything to Persistent',
    willDo: (preview) => `${inForms(preview)} will switch to Persistent.`,
    effect: () =>
      'Standard retries ride out only 15 s of outage. Persistent keeps trying for 72 hours. What has already failed still needs “Retry now”.',
    nothing: 'Every destination is on Persistent already.',
    confirm: (preview) => `Switch ${destinations(preview.destinations)}`,
    report: ({ count }) => `Switched ${destinations(count)} to Persistent`,
  },
};

type Exception = BulkPreview['held' | 'leftOut'][number];

const EXCEPTIONS: Record<Exception['reason'], (exception: Exception) => string> = {
  paused: (each) =>
    `${deliveries(each.deliveries)} will wait until you resume ${destinations(each.destinations)}.`,
  rate_limited: (each) =>
    `${destinations(each.destinations)} asked Waybill to slow down. Sending goes on after that wait.`,
  reconnect_needed: (each) =>
    `This leaves out ${deliveries(each.deliveries)} whose account must be connected again first.`,
  turned_off: (each) =>
    `This leaves out ${plural(each.destinations, 'destination that is', 'destinations that are')} turned off.`,
};

/** A sentence for each part that the action would not send at once, or would leave alone. */
export function exceptionsIn({ held, leftOut }: BulkPreview): string[] {
  return [...held, ...leftOut].map((exception) => EXCEPTIONS[exception.reason](exception));
}
