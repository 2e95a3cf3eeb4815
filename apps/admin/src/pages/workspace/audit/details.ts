import type { AuditEntry, AuditSubjects } from '@waybill/contracts';
import { count } from '../../../format/numbers';
import { exactTime } from '../../../format/time';

type Detail = AuditEntry['details'][string];
type Value = Exclude<Detail, { to: unknown }>;

export interface DetailLine {
  label: string;
  /** Set where the value replaced another. */
  from?: string;
  value: string;
}

/** Those whose names in the API would not be understood. */
const LABELS: Record<string, string> = {
  actorId: 'Member',
  formId: 'Form',
  deliveryId: 'Delivery',
  enabled: 'Turned on',
  ordered: 'In order',
  abandoned: 'Abandoned responses',
  imported: 'Imported from a file',
  retry: 'Retry schedule',
  triggerOn: 'Events',
  url: 'URL',
  expiresAt: 'Expires',
  days: 'Days to keep responses',
  partialDays: 'Days to keep partial responses',
  spamDays: 'Days to keep Spam',
  inBulk: 'Part of an action on many destinations',
  waiting: 'Deliveries waiting',
  signInsEnded: 'Other sign-ins ended',
  wrong: 'What was wrong',
};

/** Details whose values are codes, such as `single_sign_on`. */
const CODES = ['method', 'secondFactor'];

/** `notificationEmail` becomes "Notification email". */
export function inWords(name: string): string {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replaceAll('_', ' ');
  return Object.hasOwn(LABELS, name)
    ? String(LABELS[name])
    : words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

function shown(value: Value): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return count(value);
  return (Array.isArray(value) ? value.join(', ') : value) || 'none';
}

/** A line for each detail that the sentence has not `told`. */
export function detailLines(
  { details, target }: AuditEntry,
  told: string[],
  timeZone: string,
  subjects?: AuditSubjects,
): DetailLine[] {
  const named = (value: Value) =>
    [...(subjects?.actors ?? []), ...(subjects?.forms ?? [])].find(({ id }) => id === value)?.name ??
    shown(value);
  const lines = Object.entries(details).flatMap(([name, detail]): DetailLine[] => {
    if (told.includes(name) || (Array.isArray(detail) && detail.length === 0)) return [];
    const label = inWords(name);
    if (name === 'changed' && Array.isArray(detail))
      return [{ label, value: detail.map(inWords).join(', ') }];
    if (typeof detail === 'object' && detail !== null && 'to' in detail)
      return [{ label, from: shown(detail.from), value: shown(detail.to) }];
    if (name.endsWith('At'))
      return [{ label, value: typeof detail === 'string' ? exactTime(detail, timeZone) : 'never' }];
    if (CODES.includes(name) && typeof detail === 'string')
      return [{ label, value: detail.replaceAll('_', ' ') }];
    return [{ label, value: name.endsWith('Id') ? named(detail) : shown(detail) }];
  });
  return target && !target.name ? [...lines, { label: 'ID', value: target.id }] : lines;
}
