import { DELIVERY_STATES } from '@waybill/domain';
import { z } from 'zod';
import { idSchema, pageQuerySchema } from './common';

export const deliveriesQuerySchema = pageQuerySchema.extend({
  destinationId: idSchema.optional(),
  status: z.enum(DELIVERY_STATES).optional(),
});
export type DeliveriesQuery = z.output<typeof deliveriesQuerySchema>;

export const workspaceCardsQuerySchema = pageQuerySchema.extend({
  group: z
    .string()
    .max(200)
    .optional()
    .describe(
      'Only the destinations of this group from `GET /activity/summary`. There are none once it is over.',
    ),
});
export type WorkspaceCardsQuery = z.output<typeof workspaceCardsQuerySchema>;

export const activitySummaryQuerySchema = z.object({
  destination: idSchema.optional().describe('Lists the group of this destination first, and adds its card.'),
});
export type ActivitySummaryQuery = z.output<typeof activitySummaryQuerySchema>;

const since = z.iso.date('Enter a date as YYYY-MM-DD.').optional();

export const backfillSchema = z
  .object({
    since: since.describe("Only responses from this day on, in the workspace's time zone."),
    includeDismissed: z
      .boolean()
      .optional()
      .describe('Whether deliveries that were dismissed are made again. By default they are.'),
  })
  .default({});
export type BackfillRequest = z.output<typeof backfillSchema>;

export const backfillQuerySchema = z.object({
  since: since.describe("Only responses from this day on, in the workspace's time zone."),
  cursor: pageQuerySchema.shape.cursor.describe('The `nextCursor` of the reply before.'),
});
export type BackfillQuery = z.output<typeof backfillQuerySchema>;

export const retryFailedSchema = z.object({ submissionIds: z.array(idSchema).min(1).max(1000) });
export type RetryFailedRequest = z.output<typeof retryFailedSchema>;

export const resendSchema = z
  .object({
    destinationIds: z
      .array(idSchema)
      .min(1)
      .max(250)
      .optional()
      .describe(
        'These get it whatever their trigger and condition. By default, every enabled destination where both match.',
      ),
  })
  .default({});
export type ResendRequest = z.output<typeof resendSchema>;
