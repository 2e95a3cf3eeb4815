import { BOOKING_CHANGES, BOOKING_STATUSES, DAY, HOUR, SCHEDULER_NAMES } from '@waybill/domain';
import { z } from 'zod';
import { timestampSchema } from './replies/common';

export const bookingChangeSchema = z
  .object({
    change: z
      .enum(BOOKING_CHANGES)
      .describe('`updated` means that the time has become known, or that the host has confirmed a move.'),
    sequence: z.number().describe("Rises with each change of this response's booking that is sent here."),
    changedAt: timestampSchema.describe('When Waybill queued this change.'),
    provider: z.enum(SCHEDULER_NAMES),
    id: z.string().describe("The scheduler's id, which a move changes."),
    status: z.enum(BOOKING_STATUSES).describe('`pending` follows a move that the host has yet to confirm.'),
    startsAt: timestampSchema.nullable().describe('Null while the scheduler has not told the time.'),
    previousStartsAt: timestampSchema.nullable().describe('For a move, the time that was given up.'),
    bookedAt: timestampSchema.describe('When the respondent first booked.'),
    verified: z
      .boolean()
      .describe(
        "By the scheduler's signed webhook. Otherwise only the respondent's browser has reported it.",
      ),
  })
  .meta({ id: 'BookingChange', description: 'One change of a booking, as it stood when it was queued.' });
export type BookingChange = z.infer<typeof bookingChangeSchema>;

export const sendTestQuerySchema = z.object({
  event: z
    .enum(['booking', 'abandoned'])
    .optional()
    .describe('Sends a sample booking, or a sample abandoned response, to a destination that takes those.'),
});
export type SendTestQuery = z.output<typeof sendTestQuerySchema>;

/** For tests and previews: a meeting at the full hour, two days after `madeAt`. */
export function sampleBookingChange(madeAt: number): BookingChange {
  const bookedAt = new Date(madeAt).toISOString();
  return {
    change: 'made',
    sequence: 1,
    changedAt: bookedAt,
    provider: 'calcom',
    id: 'sample',
    status: 'booked',
    startsAt: new Date(madeAt - (madeAt % HOUR) + 2 * DAY).toISOString(),
    previousStartsAt: null,
    bookedAt,
    verified: true,
  };
}
