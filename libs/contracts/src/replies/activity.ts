import {
  DELIVERY_STATES,
  RETRY_SCHEDULES,
  type DeliveryCounts,
  type DeliveryEvent,
  type Health,
  type Verdict,
} from '@waybill/domain';
import { z } from 'zod';
import { DESTINATION_KINDS } from '../kinds';
import { recipientResultSchema } from '../kinds/email';
import { timestampSchema } from './common';
import { storedConditionSchema } from './conditions';
import { sendRateSchema } from './destinations';

export const healthSchema = z.toZod<Health>()(
  z.enum(['needs_attention', 'retry_scheduled', 'healthy', 'no_activity']).meta({ id: 'Health' }),
);

const deliveryCountsSchema = z.toZod<DeliveryCounts>()(
  z.object({
    failedCount: z.number().describe('Failed rows whose response still exists.'),
    waitingCount: z.number(),
    deliveredCount: z.number(),
  }),
);

const deliveryEventSchema = z.toZod<DeliveryEvent>()(
  z.enum(['partial', 'complete', 'abandoned', 'booking', 'test']).meta({ id: 'DeliveryEvent' }),
);

const verdictSchema = z.toZod<Verdict['type']>()(
  z.enum(['delivered', 'retry', 'rate_limited', 'refused', 'reauthorize', 'skipped']),
);

const repairProgressSchema = z
  .object({
    action: z.enum(['retry', 'backfill', 'dismiss']),
    done: z.number().describe('Rows looked at so far, of about `total`.'),
    total: z.number(),
  })
  .meta({ id: 'RepairProgress' });
export type RepairProgress = z.infer<typeof repairProgressSchema>;

export const destinationCardSchema = z
  .object({
    id: z.string(),
    kind: z.enum(DESTINATION_KINDS),
    preset: z.string().nullable().describe('For a request that was made from a preset, its name.'),
    label: z.string(),
    detail: z.string().nullable(),
    status: healthSchema,
    enabled: z.boolean(),
    paused: z.boolean(),
    reconnectNeeded: z.boolean().describe("Its connection's credential is unusable."),
    lacksSecrets: z
      .literal(true)
      .optional()
      .describe('A restore without the key lost them, so it sends nothing.'),
    retry: z.enum(RETRY_SCHEDULES),
    backlogSince: timestampSchema.nullable().describe('When the oldest failed row was queued.'),
    nextAttemptAt: timestampSchema.nullable(),
    heldUntil: timestampSchema.nullable().describe('Set while a rate limit holds the destination back.'),
    ordered: z.boolean(),
    rateLimit: sendRateSchema.nullable(),
    throttledUntil: timestampSchema
      .nullable()
      .describe("Set while deliveries wait for room under its own rate limit, or its preset's."),
    lastSuccessAt: timestampSchema.nullable(),
    lastError: z
      .string()
      .nullable()
      .describe('The latest error among the rows that are failed or retrying, and what to do about it.'),
    advice: z.string().nullable(),
    recipients: z
      .array(recipientResultSchema)
      .optional()
      .describe("On an email notice: each recipient's result in the delivery that `lastError` is from."),
    mailNotSent: z
      .boolean()
      .optional()
      .describe(
        'On an email destination: it is on, but a running worker has no mail server and skips its mail.',
      ),
    skippedWithoutMail: z
      .boolean()
      .optional()
      .describe(
        'On an email destination: responses were lately skipped for lack of a mail server, and not queued since.',
      ),
    retriesExhausted: z
      .boolean()
      .describe(
        'The latest failed row ran out of attempts, so a longer schedule might have saved it. False after a final refusal or an unusable credential.',
      ),
    skippedCount: z.number(),
    lastSkipReason: z.string().nullable(),
    excludedCount: z
      .number()
      .describe('The responses that its condition kept from being queued. They have no delivery.'),
    failedPurgeAt: timestampSchema
      .nullable()
      .describe('When the oldest failed row will be purged; set only in its last week.'),
    repair: repairProgressSchema
      .nullable()
      .describe('A "Retry now" or "Send past responses" that is still working through a large backlog.'),
    days: z
      .array(z.object({ day: z.string(), delivered: z.number(), failed: z.number() }))
      .describe(
        'The last 30 display days (fewer if less is retained), oldest first. `failed` counts the deliveries that gave up that day.',
      ),
    ...deliveryCountsSchema.shape,
  })
  .meta({ id: 'DestinationCard' });
export type DestinationCard = z.infer<typeof destinationCardSchema>;

export const deliveryRowSchema = z
  .object({
    id: z.string(),
    destinationId: z.string(),
    submissionId: z.string().nullable().describe('Null for a test, and once the response is deleted.'),
    event: deliveryEventSchema,
    resend: z.number().describe('0 for the original delivery, then 1, 2, … for each Re-send.'),
    status: z.enum(DELIVERY_STATES),
    test: z.boolean(),
    attempts: z.number(),
    lastHttpStatus: z.number().nullable(),
    nextAttemptAt: timestampSchema.nullable(),
    waitsFor: z
      .enum(['earlier_delivery', 'rate_limit', 'recovery'])
      .optional()
      .describe(
        "Present while its destination's order or rate limit, or the pace of a recovery, keeps it waiting. Only under a rate limit does it have a `nextAttemptAt`.",
      ),
    error: z
      .string()
      .nullable()
      .describe('The latest error, or the reason for a skip. At most 500 characters.'),
    advice: z.string().nullable(),
    warning: z
      .string()
      .nullable()
      .describe('On a delivered row: what was shortened, dropped or is uncertain.'),
    recipients: z
      .array(recipientResultSchema)
      .optional()
      .describe(
        'On an email notice that was attempted: the result for each address that the destination has now.',
      ),
    queuedAt: timestampSchema,
    changedAt: timestampSchema,
  })
  .meta({ id: 'DeliveryRow' });
export type DeliveryRow = z.infer<typeof deliveryRowSchema>;

export const activitySchema = z
  .object({
    destinations: z.array(destinationCardSchema),
    recent: z.array(deliveryRowSchema),
    hasMore: z.boolean(),
    nextCursor: z.string().nullable().describe('Continues `recent` at `GET /forms/{id}/deliveries`.'),
    workerRunning: z
      .boolean()
      .describe('False when no worker has reported in lately, so nothing takes due rows.'),
    retentionDays: z.number(),
  })
  .meta({ id: 'Activity' });
export type Activity = z.infer<typeof activitySchema>;

const sentRequestSchema = z
  .object({
    method: z.string(),
    url: z.string(),
    headers: z.record(z.string(), z.string()).describe('Secret values are masked.'),
    body: z.string(),
  })
  .meta({ id: 'SentRequest' });
export type SentRequest = z.infer<typeof sentRequestSchema>;

const receivedResponseSchema = z
  .object({
    status: z.number(),
    headers: z.record(z.string(), z.string()),
    body: z.string().describe('The first 16 KiB.'),
    truncated: z.boolean(),
  })
  .meta({ id: 'ReceivedResponse' });
export type ReceivedResponse = z.infer<typeof receivedResponseSchema>;

const callSchema = z
  .object({ request: sentRequestSchema, response: receivedResponseSchema.nullable() })
  .meta({ id: 'Call' });
export type Call = z.infer<typeof callSchema>;

const attemptSchema = z
  .object({
    number: z.number(),
    outcome: z
      .enum([...verdictSchema.options, 'in_flight', 'interrupted'])
      .describe(
        '`interrupted`: Waybill stopped before it saw the result. Such an attempt has no times or transcript.',
      ),
    startedAt: timestampSchema.nullable(),
    durationMs: z.number().nullable(),
    httpStatus: z.number().nullable(),
    error: z.string().nullable(),
    warning: z.string().nullable(),
    request: sentRequestSchema.nullable().describe('Its last call.'),
    response: receivedResponseSchema.nullable(),
    earlier: z
      .array(callSchema)
      .describe("The calls that a provider's attempt made before that one, oldest first."),
  })
  .meta({ id: 'Attempt' });
export type Attempt = z.infer<typeof attemptSchema>;

export const deliveryDetailSchema = z
  .object({
    formId: z.string(),
    kind: z.enum(DESTINATION_KINDS),
    label: z.string(),
    key: z
      .string()
      .nullable()
      .describe('The idempotency key; null once the response is deleted, or if it is damaged.'),
    erased: z.boolean().describe('True when deleting the response erased the requests and responses.'),
    transcript: z
      .array(attemptSchema)
      .describe(
        'Oldest first; the latest 200 at most, and of a large response as many as fit in about 4 MB, but at least five.',
      ),
    ...deliveryRowSchema.shape,
  })
  .meta({ id: 'DeliveryDetail' });
export type DeliveryDetail = z.infer<typeof deliveryDetailSchema>;

export const notQueuedSchema = z
  .object({
    destinationId: z.string(),
    reason: z.enum(['condition', 'trigger']),
    explanation: z.string(),
    condition: storedConditionSchema
      .nullable()
      .describe("The destination's present condition, if the response does not meet it."),
  })
  .meta({ id: 'NotQueued', description: 'Why a response has no delivery to a destination.' });
export type NotQueued = z.infer<typeof notQueuedSchema>;

const heldDestinationSchema = z
  .object({
    id: z.string(),
    label: z.string(),
    reason: z
      .enum(['paused', 'rate_limited', 'throttled'])
      .describe(
        "`rate_limited`: the receiver asked for a wait. `throttled`: its own rate limit, or its preset's, has been reached.",
      ),
  })
  .meta({ id: 'HeldDestination', description: 'A destination to which nothing is being sent just now.' });
export type HeldDestination = z.infer<typeof heldDestinationSchema>;

export const queuedTestSchema = z
  .object({
    deliveryId: z.string(),
    held: z
      .array(heldDestinationSchema)
      .optional()
      .describe('Present when the test has to wait for its destination.'),
  })
  .meta({ id: 'QueuedTest' });
export type QueuedTest = z.infer<typeof queuedTestSchema>;

export const repairResultSchema = z
  .object({
    count: z.number().describe('Deliveries queued, brought forward or dismissed so far.'),
    continuing: z
      .boolean()
      .describe('True when the rest of a large backlog follows in batches; the card shows the progress.'),
    held: z
      .array(heldDestinationSchema)
      .optional()
      .describe('Present when what was queued has to wait for some of its destinations.'),
  })
  .meta({ id: 'RepairResult' });
export type RepairResult = z.infer<typeof repairResultSchema>;

export const backfillCountSchema = z
  .object({
    responseCount: z.number(),
    bookingCount: z.number(),
    dismissedCount: z
      .number()
      .describe(
        'Responses and bookings whose delivery was dismissed. They are in neither of the other counts.',
      ),
    mailsRespondents: z.boolean().describe('The destination mails the people who responded.'),
    nextCursor: z.string().nullable(),
  })
  .meta({
    id: 'BackfillCount',
    description:
      'What "Send past responses" would queue, of up to 5,000 responses. Add up the replies until there is no cursor.',
  });
export type BackfillCount = z.infer<typeof backfillCountSchema>;

export const resendTargetSchema = z
  .object({
    id: z.string(),
    kind: z.enum(DESTINATION_KINDS),
    label: z.string(),
    detail: z.string().nullable(),
    matches: z.boolean().describe('Whether its trigger and condition match, so that it starts ticked.'),
    paused: z.boolean(),
  })
  .meta({ id: 'ResendTarget' });
export type ResendTarget = z.infer<typeof resendTargetSchema>;
