import { z } from 'zod';

export const livenessSchema = z.object({ status: z.literal('ok') });
export type Liveness = z.infer<typeof livenessSchema>;

const availabilitySchema = z.enum(['up', 'down']).meta({ id: 'Availability' });

export const readinessSchema = z
  .object({
    status: z
      .enum(['ok', 'degraded', 'unavailable'])
      .describe('`degraded`: submissions are stored, but delivery is slowed or waiting.'),
    database: availabilitySchema,
    workers: availabilitySchema.optional(),
    redis: availabilitySchema.optional(),
    sweep: availabilitySchema.optional().describe("This process's own, if it delivers."),
  })
  .meta({ id: 'Readiness' });
export type Readiness = z.infer<typeof readinessSchema>;
