import type { AlertEvent, MailBlock, TestAlertEvent } from '@waybill/contracts';
import { toTimestamp } from '@waybill/database';
import { MINUTE } from '@waybill/domain';
import { DateTime } from 'luxon';
import type { Report } from './reports';

/** One alert, or a test, ready for any route. */
export interface Notification {
  id: string;
  /** Holds nothing that a user wrote. */
  headline: string;
  subject: string;
  blocks: MailBlock[];
  /** The body for a plain webhook. */
  data: AlertEvent | TestAlertEvent;
}

export const WORDS = {
  failed: {
    headline: 'Deliveries failed',
    meaning:
      'Waybill has given up on some deliveries. The responses are stored: mend the cause, then press "Retry now".',
    link: 'Open Activity',
  },
  stalled: {
    headline: 'Deliveries are stalled',
    meaning:
      'Nothing has reached this destination for over 15 minutes. The responses are stored, and Waybill is still trying.',
    link: 'Open Activity',
  },
  reconnect: {
    headline: 'Reconnect needed',
    meaning:
      'The account behind this destination no longer lets Waybill in. Responses are still stored: reconnect it, then press "Retry now".',
    link: 'Open Settings',
  },
};

export const REMINDER = 'While this lasts, a reminder follows once a day.';

/** When and where an alert is worded. */
export interface Moment {
  now: number;
  timeZone: string;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function affected({
  failedCount,
  waitingCount,
}: Pick<Report, 'failedCount' | 'waitingCount'>): string {
  const counts = Object.entries({ failed: failedCount, waiting: waitingCount })
    .filter(([, count]) => count > 0)
    .map(([state, count]) => `${counted(count, 'delivery', 'deliveries')} ${state}`);
  return counts.join(', ') || 'No delivery so far';
}

const local = (instant: number, zone: string) => DateTime.fromMillis(instant, { zone, locale: 'en' });

export function exactTime(instant: number, { timeZone }: Moment): string {
  return local(instant, timeZone).toFormat('d MMM yyyy, HH:mm ZZZZ');
}

export function age(since: number, { now, timeZone }: Moment): string {
  if (now - since < MINUTE) return 'less than a minute ago';
  return local(since, timeZone).toRelative({ base: local(now, timeZone) }) ?? '';
}

/** Those without a value are left out. */
export function factsBlock(facts: Record<string, string | null | undefined>): MailBlock {
  const rows = Object.entries(facts).flatMap(([label, value]) => (value ? [{ label, value }] : []));
  return { type: 'facts', rows };
}

type Plight = Pick<Report, 'failedCount' | 'waitingCount' | 'since' | 'problem' | 'purgeAt'>;

/** Of one destination, or of several taken together. */
export function plightFacts(plight: Plight, moment: Moment): Record<string, string | undefined> {
  const { since, problem, purgeAt } = plight;
  return {
    Affected: affected(plight),
    Since: `${exactTime(since, moment)} (${age(since, moment)})`,
    'Latest error': problem?.summary,
    'What to do': problem?.advice,
    'Retry soon': purgeAt
      ? `The oldest failed delivery will be purged on ${exactTime(purgeAt, moment)}. After that, only "Send past responses" sends it.`
      : undefined,
  };
}

export function reportFacts(
  report: Report,
  moment: Moment,
  reworded: Record<string, string> = {},
): MailBlock {
  const { label, detail } = report.destination;
  const Destination = detail ? `${label} (${detail})` : label;
  return factsBlock({ Form: report.form.name, Destination, ...plightFacts(report, moment), ...reworded });
}

export function subjectOf({ reason, form, destination }: Report): string {
  return `${WORDS[reason].headline}: ${form.name} to ${destination.label}`;
}

/** For the second route, which gets each alert by itself. */
export function alertNotification(
  id: string,
  report: Report,
  moment: Moment,
): Notification & { data: AlertEvent } {
  const { reason, form, destination, since, problem, purgeAt, url } = report;
  const { headline, meaning, link } = WORDS[reason];
  return {
    id,
    headline,
    subject: subjectOf(report),
    blocks: [
      { type: 'paragraph', text: meaning },
      reportFacts(report, moment),
      { type: 'link', label: link, url },
      { type: 'paragraph', text: REMINDER },
    ],
    data: {
      id,
      type: 'destination.alert',
      reason,
      form,
      destination,
      failedCount: report.failedCount,
      waitingCount: report.waitingCount,
      since: toTimestamp(since),
      error: problem,
      purgeAt: toTimestamp(purgeAt),
      url,
    },
  };
}

/** Anyone may be reading the second route, so it is told that there is trouble, and not where or why. */
export function restrictedAlertNotification(id: string, report: Report, moment: Moment): Notification {
  const { form, destination } = report;
  const unnamed = {
    ...report,
    form: { id: form.id, name: 'A restricted form' },
    destination: {
      id: destination.id,
      kind: destination.kind,
      label: 'One of its destinations',
      detail: null,
    },
    problem: null,
  };
  const { blocks, data, ...words } = alertNotification(id, unnamed, moment);
  const text = "Only the workspace's owners and the members who are named on this form can open it.";
  return { ...words, blocks: [...blocks, { type: 'paragraph', text }], data: { ...data, restricted: true } };
}

export function testNotification(id: string, publicUrl: string): Notification {
  const url = `${publicUrl}/alerts`;
  return {
    id,
    headline: 'Test alert',
    subject: 'Test alert from Waybill',
    blocks: [
      {
        type: 'paragraph',
        text: 'This is a test, and nothing is wrong. Alerts from Waybill can reach you this way.',
      },
      { type: 'link', label: 'Open Alerts', url },
    ],
    data: { id, type: 'destination.alert', test: true, url },
  };
}
