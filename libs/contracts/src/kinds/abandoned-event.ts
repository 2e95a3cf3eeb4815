import { z } from 'zod';
import { submissionEventSchema } from './webhook';

export const abandonedEventSchema = z
  .object({ ...submissionEventSchema.shape, type: z.literal('form.abandoned') })
  .meta({
    id: 'AbandonedEvent',
    description:
      'The body of a webhook that tells of a partial response which nobody finished. `submittedAt` is when its answers were last stored.',
  });
export type AbandonedEvent = z.infer<typeof abandonedEventSchema>;
