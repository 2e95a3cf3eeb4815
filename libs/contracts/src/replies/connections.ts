import { z } from 'zod';
import { PROVIDER_NAMES, SERVICE_NAMES } from '../connections';
import { timestampSchema } from './common';

const connectionMethodSchema = z
  .enum(['oauth', 'token', 'service_account', 'webhook', 'client_credentials'])
  .meta({ id: 'ConnectionMethod' });
export type ConnectionMethod = z.infer<typeof connectionMethodSchema>;

// The API's document keeps the name that it was released with.
export const availableProviderSchema = z
  .object({
    id: z.enum(SERVICE_NAMES),
    oauth: z.boolean().describe('Whether the operator has set up an OAuth app for it.'),
  })
  .meta({ id: 'ProviderOffer' });
export type AvailableProvider = z.infer<typeof availableProviderSchema>;

const connectionUseSchema = z
  .object({
    destinationId: z.string(),
    formId: z.string(),
    formName: z.string(),
    awaitingRetry: z
      .number()
      .describe('Deliveries that failed before the last reconnect, and that "Retry now" would send.'),
  })
  .meta({ id: 'ConnectionUse' });
export type ConnectionUse = z.infer<typeof connectionUseSchema>;

export const connectionSchema = z
  .object({
    id: z.string(),
    provider: z.enum(PROVIDER_NAMES),
    method: connectionMethodSchema,
    label: z.string().describe('What the provider calls the account.'),
    name: z.string().nullable().describe('What a person has called the connection.'),
    displayName: z
      .string()
      .describe(
        'The name or else the label, with a number after it if an older connection to that provider reads the same.',
      ),
    facts: z
      .record(z.string(), z.string())
      .describe(
        "What its provider's settings need to know of the account, such as the name to share a file with.",
      ),
    brokenAt: timestampSchema.nullable().describe('Since when the credential is unusable; `error` says why.'),
    error: z.string().nullable(),
    usedBy: z.array(connectionUseSchema),
    createdAt: timestampSchema,
  })
  .meta({ id: 'Connection', description: 'It never holds the credential.' });
export type Connection = z.infer<typeof connectionSchema>;

export const startedOAuthSchema = z.object({ url: z.string() });
export type StartedOAuth = z.infer<typeof startedOAuthSchema>;

export const finishedOAuthSchema = z
  .union([
    z.object({ returnTo: z.string(), connection: connectionSchema }),
    z.object({
      returnTo: z.string(),
      error: z.string(),
      switchState: z
        .string()
        .optional()
        .describe(
          'Another account approved. Finish again with this as the state to say whether to switch to it.',
        ),
    }),
  ])
  .meta({
    id: 'FinishedOAuth',
    description: 'Once the state is known to be good, even a failure says where to go back to.',
  });
export type FinishedOAuth = z.infer<typeof finishedOAuthSchema>;

export const choiceSchema = z.object({ id: z.string(), label: z.string() }).meta({
  id: 'Choice',
  description:
    'Something in a connected account that settings can pick. A provider may add members of its own.',
});
export type Choice = z.infer<typeof choiceSchema>;
