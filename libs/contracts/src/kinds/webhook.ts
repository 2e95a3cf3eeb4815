import { FIELD_TYPES, type Trigger } from '@waybill/domain';
import { z } from 'zod';
import { bookingChangeSchema } from '../booking-change';
import { phaseSchema, storedAnswersSchema } from '../replies/answers';
import { attributionSchema, responseLanguageSchema } from '../replies/attribution';
import { timestampSchema } from '../replies/common';
import { respondentSchema } from '../replies/identity';
import { headersSchema, typedUrlSchema } from './receiver';

/** Stands for a secret value in replies. Sending it back keeps the stored value, at the same origin. */
export const MASK = '********';

export const WEBHOOK_TIMEOUT = { default: 10, longest: 30 };

const triggerSchema = z.enum(['partial', 'complete', 'booking'] satisfies Trigger[]);

const OUR_HEADERS = /^(content-type|(x-forms|x-fillo|webhook)-.*)$/i;

const webhookUrl = z
  .string('Enter the address that should receive the POST.')
  .trim()
  .min(1, 'Enter the address that should receive the POST.')
  .max(2048, 'Use at most 2,048 characters.')
  .pipe(typedUrlSchema);

export const webhookConfigSchema = z.object({
  url: webhookUrl,
  triggerOn: z.array(triggerSchema).min(1, 'Tick at least one trigger.').default(['complete']),
  timeoutSeconds: z
    .number(`Choose 1 to ${WEBHOOK_TIMEOUT.longest} seconds.`)
    .min(1)
    .max(WEBHOOK_TIMEOUT.longest)
    .default(WEBHOOK_TIMEOUT.default),
  headers: headersSchema(OUR_HEADERS),
  redirectIsDelivered: z.boolean().default(false),
});
export type WebhookConfig = z.output<typeof webhookConfigSchema>;

/** A secret that the receiver already has. */
export const suppliedSecretSchema = z
  .string()
  .trim()
  .min(1, 'Enter the secret, or leave it out to have one made.')
  .max(500)
  .refine(
    (secret) => !secret.startsWith('whsec_') || /^whsec_[\w+/-]{2,}={0,2}$/.test(secret),
    'What follows whsec_ must be base64.',
  );

export const rotateSecretSchema = z.object({ secret: suppliedSecretSchema.optional() }).default({});
export type RotateSecretRequest = z.output<typeof rotateSecretSchema>;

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
    respondent: respondentSchema.optional(),
    language: responseLanguageSchema.optional(),
    attribution: attributionSchema.optional(),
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

export const bookingEventSchema = z
  .object({ ...submissionEventSchema.shape, type: z.literal('form.booking'), booking: bookingChangeSchema })
  .meta({
    id: 'BookingEvent',
    description:
      'The body of a webhook that tells of a booking, with the response that it belongs to. Its bytes are the same on every attempt.',
  });
export type BookingEvent = z.infer<typeof bookingEventSchema>;

export const storedWebhookConfigSchema = z.toZod<WebhookConfig>()(
  z.object({
    url: z.string(),
    triggerOn: z.array(triggerSchema),
    timeoutSeconds: z.number(),
    headers: z.record(z.string(), z.string()),
    redirectIsDelivered: z.boolean(),
  }),
);
