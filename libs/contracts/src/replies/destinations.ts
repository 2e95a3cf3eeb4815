import { RETRY_SCHEDULES, type AbandonedTrigger, type SendRate } from '@waybill/domain';
import { z } from 'zod';
import {
  CONFIG_SCHEMAS,
  DESTINATION_KINDS,
  type DestinationConfigs,
  type DestinationKindName,
} from '../kinds';
import { storedWebhookConfigSchema } from '../kinds/webhook';
import { timestampSchema } from './common';
import { storedConditionSchema } from './conditions';

export const sendRateSchema = z.toZod<SendRate>()(
  z
    .object({ requests: z.number(), perSeconds: z.number() })
    .meta({ id: 'SendRate', description: 'At most so many attempts in any stretch of so many seconds.' }),
);

const abandonedTriggerSchema = z.toZod<AbandonedTrigger>()(
  z.object({ afterMinutes: z.number(), only: z.boolean() }).meta({
    id: 'AbandonedTrigger',
    description:
      'A partial response is sent after so many minutes without activity. With `only`, nothing else is.',
  }),
);

const withoutConfig = z.object({
  id: z.string(),
  formId: z.string(),
  kind: z.enum(DESTINATION_KINDS),
  connectionId: z.string().nullable(),
  index: z.number().describe("The `{index}` in this destination's idempotency keys."),
  name: z.string().nullable(),
  label: z
    .string()
    .describe(
      'Safe to show anywhere: never a credential, path or query. One that an earlier destination of the form has is numbered.',
    ),
  detail: z.string().nullable(),
  enabled: z.boolean(),
  paused: z.boolean(),
  retry: z.enum(RETRY_SCHEDULES),
  concurrency: z.number(),
  ordered: z.boolean(),
  rateLimit: sendRateSchema.nullable(),
  abandoned: abandonedTriggerSchema.nullable(),
  condition: storedConditionSchema.nullable(),
  config: z.null(),
  configVersion: z.string().describe('Changes whenever `config` or `connectionId` is saved.'),
  createdAt: timestampSchema,
});

const withSecret = withoutConfig.extend({ secret: z.string().optional() });

type OfEachKind<Shared extends z.ZodObject> = {
  [Kind in DestinationKindName]: Omit<z.infer<Shared>, 'kind' | 'config'> & {
    kind: Kind;
    config: DestinationConfigs[Kind];
  };
}[DestinationKindName];

function ofEachKind<Shared extends z.ZodObject>(shared: Shared) {
  const schemas: z.ZodType[] = DESTINATION_KINDS.toSorted().map((kind) =>
    shared.extend({ kind: z.literal(kind), config: CONFIG_SCHEMAS[kind].stored }),
  );
  // Through `map`, the compiler loses track of which config goes with which kind.
  return schemas as z.ZodType<OfEachKind<Shared>>[];
}

export type Destination = OfEachKind<typeof withoutConfig>;

const restoredSchema = z
  .object({
    config: z.record(z.string(), z.unknown()).describe('With a mask for each secret. A PATCH adds to it.'),
    missing: z
      .array(z.string())
      .nullable()
      .describe('Those secrets, in words. Null if its settings were lost too.'),
  })
  .describe('What a restore without the key has left of its config.');

const damagedDestinationSchema = z
  .object({ ...withoutConfig.shape, restored: restoredSchema.optional() })
  .meta({
    id: 'DamagedDestination',
    description: 'Its stored config cannot be read. A PATCH with a whole `config` mends it.',
  });
export type DamagedDestination = z.infer<typeof damagedDestinationSchema>;

export const storedDestinationSchema = z
  .union([damagedDestinationSchema, ...ofEachKind(withoutConfig)])
  .meta({ id: 'StoredDestination' });
export type StoredDestination = z.infer<typeof storedDestinationSchema>;

export const createdDestinationSchema = z
  .union(ofEachKind(withSecret))
  .meta({ id: 'CreatedDestination', description: 'The signing secret is shown here and never again.' });
export type CreatedDestination = z.infer<typeof createdDestinationSchema>;

export const updatedDestinationSchema = z.union([...ofEachKind(withSecret), withSecret]).meta({
  id: 'UpdatedDestination',
  description: 'A damaged webhook that was given its config again has a new signing secret.',
});
export type UpdatedDestination = z.infer<typeof updatedDestinationSchema>;

export const rotatedSecretSchema = z.object({ secret: z.string() });
export type RotatedSecret = z.infer<typeof rotatedSecretSchema>;

export const webhookInventoryItemSchema = z
  .object({
    id: z.string(),
    formId: z.string(),
    formName: z.string(),
    label: z.string(),
    enabled: z.boolean(),
    paused: z.boolean(),
    triggerOn: storedWebhookConfigSchema.shape.triggerOn,
    abandoned: abandonedTriggerSchema.nullable(),
    failedCount: z.number(),
    lastFailureAt: timestampSchema.nullable(),
  })
  .meta({ id: 'WebhookInventoryItem', description: 'Failures are counted per form.' });
export type WebhookInventoryItem = z.infer<typeof webhookInventoryItemSchema>;
