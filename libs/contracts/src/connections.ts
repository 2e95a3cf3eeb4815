import { cleanText } from '@waybill/domain';
import { z } from 'zod';
import { clientCredentialsSchema } from './client-credentials';
import { idSchema } from './common';

/** The services that Waybill knows by name. */
export const SERVICE_NAMES = ['hubspot', 'google', 'notion', 'slack'] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

/** `oauth2` is any API that issues tokens for client credentials. */
export const PROVIDER_NAMES = [...SERVICE_NAMES, 'oauth2'] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];

const provider = z.enum(SERVICE_NAMES, `Choose one of ${SERVICE_NAMES.join(', ')}.`);
export const NO_TOKEN = 'Paste the credential to connect with.';

const name = z
  .string()
  .overwrite(cleanText)
  .trim()
  .max(100, 'Use at most 100 characters.')
  .nullable()
  .transform((text) => text || null);

const pastedSchema = z.object({
  token: z
    .string(NO_TOKEN)
    .trim()
    .min(1, NO_TOKEN)
    .max(10_000, 'This is too long to be a credential.')
    .describe("It may also be an incoming webhook's URL or a key file's text."),
});

export const reconnectSchema = pastedSchema.partial().extend({
  client: clientCredentialsSchema.optional().describe('For an `oauth2` connection, in place of `token`.'),
  switchAccount: z
    .boolean()
    .optional()
    .describe(
      "With false, a credential that is or may be another account's is a 409 whose `errors` name `switchAccount`.",
    ),
});
export type ReconnectRequest = z.output<typeof reconnectSchema>;

export const createConnectionSchema = z.discriminatedUnion(
  'provider',
  [
    pastedSchema.extend({ provider, name: name.optional() }),
    z.object({ provider: z.literal('oauth2'), client: clientCredentialsSchema, name: name.optional() }),
  ],
  {
    error: ({ code }) =>
      code === 'invalid_union' ? `Choose one of ${PROVIDER_NAMES.join(', ')}.` : undefined,
  },
);
export type CreateConnectionRequest = z.output<typeof createConnectionSchema>;

export const updateConnectionSchema = z.object({
  name: name.optional().describe('Null or blank takes the name away.'),
});
export type UpdateConnectionRequest = z.output<typeof updateConnectionSchema>;

export const startOAuthSchema = z.object({
  provider,
  connectionId: idSchema.optional().describe('The connection to reconnect.'),
  name: name.optional(),
  switchAccount: z
    .boolean()
    .optional()
    .describe("With false, an approval by another account than the connection's waits for a second finish."),
  returnTo: z
    .string()
    .max(1000)
    .regex(/^\/(?![/\\])\S*$/, 'Give a path in the admin, such as /connections.')
    .default('/connections'),
});
export type StartOAuthRequest = z.output<typeof startOAuthSchema>;

export const finishOAuthSchema = z.object({
  state: z.string().max(200),
  code: z.string().max(4000).optional(),
  error: z.string().max(200).optional(),
  switchAccount: z
    .boolean()
    .optional()
    .describe(
      'With a `switchState` as the state: true switches the connection, and anything else drops the approval.',
    ),
});
export type FinishOAuthRequest = z.output<typeof finishOAuthSchema>;

export const choicesQuerySchema = z.object({
  cursor: z.string().max(2000).optional(),
  parent: z
    .string()
    .trim()
    .max(2000)
    .optional()
    .describe('What the list belongs to, such as the spreadsheet whose tabs are wanted.'),
});
export type ChoicesQuery = z.output<typeof choicesQuerySchema>;
