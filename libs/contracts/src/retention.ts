import { z } from 'zod';
import { pageQuerySchema } from './common';

export const LONGEST_RETENTION_DAYS = 3650;

const WHOLE_DAYS = `Enter a whole number of days from 1 to ${LONGEST_RETENTION_DAYS}.`;
const days = z
  .int(WHOLE_DAYS)
  .min(1, WHOLE_DAYS)
  .max(LONGEST_RETENTION_DAYS, WHOLE_DAYS)
  .nullable()
  .default(null);

const times = z.strictObject({
  days: days.describe('For every response. Null keeps them until they are deleted.'),
  partialDays: days.describe('A shorter time for partial responses.'),
  spamDays: days.describe('A shorter time for Spam, partial or complete.'),
});
export type RetentionTimes = z.output<typeof times>;

function refuseLonger(given: RetentionTimes, context: z.RefinementCtx): void {
  for (const name of ['partialDays', 'spamDays'] as const) {
    if (given.days === null || (given[name] ?? 0) <= given.days) continue;
    const message = `Enter at most ${given.days}, the time for all responses.`;
    context.addIssue({ code: 'custom', path: [name], message });
  }
}

export const setRetentionSchema = times
  .extend({
    confirmed: z
      .boolean()
      .default(false)
      .describe('Needed for a shorter time that removes responses at once.'),
  })
  .superRefine(refuseLonger);
export type SetRetentionRequest = z.output<typeof setRetentionSchema>;

export const countExpiredSchema = times
  .extend({ cursor: pageQuerySchema.shape.cursor })
  .superRefine(refuseLonger);
export type CountExpiredRequest = z.output<typeof countExpiredSchema>;
