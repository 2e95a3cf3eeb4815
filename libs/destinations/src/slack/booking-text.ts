import type { BookingChange } from '@waybill/contracts';
import { SECOND } from '@waybill/domain';

export const BOOKING_TITLES: Record<BookingChange['change'], string> = {
  made: 'Meeting booked',
  moved: 'Meeting moved',
  updated: 'Meeting confirmed',
  cancelled: 'Meeting cancelled',
};

/** Slack shows it in each reader's own time zone. */
function slackTime(timestamp: string): string {
  const seconds = Math.floor(Date.parse(timestamp) / SECOND);
  return `<!date^${seconds}^{date_long} at {time}|${timestamp.slice(0, 16).replace('T', ' ')} UTC>`;
}

/** In Slack's markup. It holds nothing that anyone typed. */
export function meetingTime({ change, status, startsAt, previousStartsAt }: BookingChange): string {
  if (!startsAt) return 'The scheduler has not told the time.';
  if (change === 'cancelled') return `It was to be on ${slackTime(startsAt)}.`;
  return [
    `*${slackTime(startsAt)}*`,
    previousStartsAt && `It was to be on ${slackTime(previousStartsAt)}.`,
    status === 'pending' && 'The host has yet to confirm it.',
  ]
    .filter(Boolean)
    .join('\n');
}
