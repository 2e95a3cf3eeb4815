import { BOOKING_STATUSES, SCHEDULER_NAMES } from '@waybill/domain';
import { z } from 'zod';

export const bookingIdSchema = z
  .string()
  .regex(/^[\w-]{1,100}$/, "Must be the scheduler's id of the booking.");

/** An ISO 8601 time with its offset, read as Unix milliseconds. */
export const instantSchema = z.iso
  .datetime({ offset: true, error: 'Must be a time such as 2030-12-31T09:00:00Z.' })
  .transform((text) => Date.parse(text));

export const bookingReportSchema = z.object({
  token: z.string().max(200).describe("The `bookingToken` of the complete submission's reply."),
  provider: z.enum(SCHEDULER_NAMES),
  id: bookingIdSchema,
  status: z.enum(BOOKING_STATUSES).default('booked'),
  startsAt: instantSchema.nullish(),
  replaces: bookingIdSchema.nullish().describe('The id that it was rescheduled from.'),
});
export type BookingReportRequest = z.input<typeof bookingReportSchema>;
export type BrowserReport = z.output<typeof bookingReportSchema>;

export const MOST_SCHEDULER_WEBHOOKS = 20;

export const createSchedulerWebhookSchema = z.discriminatedUnion('provider', [
  z.object({ provider: z.literal('calcom') }),
  z.object({
    provider: z.literal('calendly'),
    /** A personal access token. It makes the subscription, and is not kept. */
    token: z
      .string()
      .trim()
      .overwrite((text) => text.replace(/^Bearer\s+/i, '').replace(/\s+/g, ''))
      .regex(/^[!-~]{1,4000}$/, 'Paste a personal access token from Calendly.'),
  }),
]);
export type CreateSchedulerWebhookRequest = z.output<typeof createSchedulerWebhookSchema>;
export type SigningScheduler = CreateSchedulerWebhookRequest['provider'];
