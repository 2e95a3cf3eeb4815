import { BOOKING_STATUSES, SCHEDULER_NAMES } from '@waybill/domain';
import { z } from 'zod';
import type { SigningScheduler } from '../bookings';
import { timestampSchema } from './common';

export const bookingReportResultSchema = z
  .object({ submissionId: z.string() })
  .meta({ id: 'BookingReportResult' });
export type BookingReportResult = z.infer<typeof bookingReportResultSchema>;

export const responseBookingSchema = z
  .object({
    provider: z.enum(SCHEDULER_NAMES),
    id: z.string().describe("The scheduler's id, which a reschedule changes."),
    status: z.enum(BOOKING_STATUSES),
    verified: z
      .boolean()
      .describe(
        "By the scheduler's signed webhook. Otherwise only the respondent's browser has reported it.",
      ),
    rescheduled: z.boolean(),
    startsAt: timestampSchema.nullable(),
    bookedAt: timestampSchema.describe('When the respondent first booked.'),
  })
  .meta({ id: 'ResponseBooking' });
export type ResponseBooking = z.infer<typeof responseBookingSchema>;

export const schedulerWebhookSchema = z
  .object({
    id: z.string(),
    provider: z.toZod<SigningScheduler>()(z.enum(['calcom', 'calendly'])),
    label: z.string(),
    url: z.string(),
    createdAt: timestampSchema,
    lastEventAt: timestampSchema
      .nullable()
      .describe('The last request with a good signature, and the last with a bad one.'),
    lastRefusedAt: timestampSchema.nullable(),
    damaged: z.literal(true).optional().describe('Its secret cannot be read, so it must be replaced.'),
    unverifiedCount: z
      .number()
      .describe(
        'Bookings that browsers have reported since its last event, and that the scheduler has left unverified for over ten minutes. Above 0, its events have probably stopped.',
      ),
  })
  .meta({
    id: 'SchedulerWebhook',
    description: 'An address at which a scheduler tells a workspace of its bookings.',
  });
export type SchedulerWebhook = z.infer<typeof schedulerWebhookSchema>;

export const createdSchedulerWebhookSchema = z
  .object({
    secret: z.string().optional().describe('For Cal.com, where a person enters it. Shown once.'),
    ...schedulerWebhookSchema.shape,
  })
  .meta({ id: 'CreatedSchedulerWebhook' });
export type CreatedSchedulerWebhook = z.infer<typeof createdSchedulerWebhookSchema>;
