import { z } from 'zod';

export const formRetentionSchema = z
  .object({
    days: z.number().nullable(),
    partialDays: z.number().nullable(),
    spamDays: z.number().nullable(),
  })
  .meta({
    id: 'FormRetention',
    description: "Days from a response's last activity. All are null while it is off.",
  });
export type FormRetention = z.infer<typeof formRetentionSchema>;

const keptSchema = z.object({
  failed: z.number().describe('A delivery has failed.'),
  waiting: z
    .number()
    .describe('A delivery is queued, retrying or in flight, or past responses are being sent.'),
  toBeAbandoned: z.number().describe('It is still to go out as abandoned.'),
  purgedFailure: z.number().describe('A failed delivery was purged, and nothing has made up for it.'),
  unknownHistory: z
    .number()
    .describe('An earlier release may have purged a failed delivery without a trace.'),
  meeting: z.number().describe('Its meeting is still ahead.'),
  link: z.number().describe('A link to continue it still works.'),
});
export type KeptReason = keyof z.infer<typeof keptSchema>;

export const expiredCountSchema = z
  .object({
    removable: z
      .object({ complete: z.number(), partial: z.number(), spam: z.number() })
      .describe('Past their time, with nothing to keep them.'),
    kept: keptSchema.describe('Past their time but kept, each under the first reason that applies.'),
    nextCursor: z
      .string()
      .nullable()
      .describe('Set when more are left to count. Ask again with it, and add up.'),
  })
  .meta({ id: 'ExpiredCount' });
export type ExpiredCount = z.infer<typeof expiredCountSchema>;
