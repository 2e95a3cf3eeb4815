import { FIELD_TYPES } from '@waybill/domain';
import { z } from 'zod';
import type { WebhookConfig } from '../webhook';
import { phaseSchema, storedAnswersSchema } from './answers';
import { timestampSchema } from './common';

export const submissionEventSchema = z
  .object({
    id: z.string().describe('The key to deduplicate on.'),
    type: z.literal('form.submission'),
    test: z.literal(true).optional(),
    phase: phaseSchema,
    submittedAt: timestampSchema,
    form: z.object({ id: z.string(), name: z.string() }),
    submission: z.object({
      id: z.string(),
      sessionId: z.string(),
      score: z.number(),
      outcome: z.string().nullable(),
    }),
    data: storedAnswersSchema.describe('The answers, by field key.'),
    utm: z.record(z.string(), z.string()),
    fields: z.array(z.object({ key: z.string(), label: z.string(), type: z.enum(FIELD_TYPES) })),
  })
  .meta({
    id: 'SubmissionEvent',
    description:
      'The body of a webhook. Its bytes are the same on every attempt, unless a resubmit replaced the answers.',
  });
export type SubmissionEvent = z.infer<typeof submissionEventSchema>;

export const storedWebhookConfigSchema = z.toZod<WebhookConfig>()(
  z.object({
    url: z.string(),
    triggerOn: z.array(z.enum(['partial', 'complete'])),
    timeoutSeconds: z.number(),
    headers: z.record(z.string(), z.string()),
    redirectIsDelivered: z.boolean(),
  }),
);
