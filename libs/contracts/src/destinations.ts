import { LONGEST_ABANDONED_MINUTES, RETRY_SCHEDULES } from '@waybill/domain';
import { z } from 'zod';
import { idSchema } from './common';
import { LONGEST_LIMIT_SECONDS, MOST_CONCURRENT, MOST_REQUESTS_IN_LIMIT } from './destination-limits';
import { conditionSchema } from './form-definition';
import { CONFIG_SCHEMAS, DESTINATION_KINDS } from './kinds';
import { suppliedSecretSchema } from './kinds/webhook';

const wholeNumberUpTo = (most: number) =>
  z
    .int(`Enter a whole number from 1 to ${most.toLocaleString('en')}.`)
    .min(1)
    .max(most);

const settings = {
  name: z
    .string()
    .trim()
    .max(100)
    .nullable()
    .describe('Shown in place of the default label; null or blank removes it.'),
  enabled: z.boolean().describe('Off queues nothing.'),
  paused: z.boolean().describe('Paused queues deliveries and holds them.'),
  retry: z.enum(RETRY_SCHEDULES).describe("By default, the workspace's choice."),
  concurrency: wholeNumberUpTo(MOST_CONCURRENT)
    .nullable()
    .describe("Attempts in flight at once, across all workers. Null means the kind's default."),
  ordered: z
    .boolean()
    .describe('One delivery at a time, oldest first. One that is retrying holds back the rest.'),
  rateLimit: z
    .object({
      requests: wholeNumberUpTo(MOST_REQUESTS_IN_LIMIT),
      perSeconds: wholeNumberUpTo(LONGEST_LIMIT_SECONDS),
    })
    .nullable()
    .describe(
      "At most so many attempts in any stretch of so many seconds, across all workers. A preset's own limit applies as well. Null removes it.",
    ),
  abandoned: z
    .object({
      afterMinutes: wholeNumberUpTo(LONGEST_ABANDONED_MINUTES),
      only: z.boolean().default(false).describe('It is sent nothing else. A confirmation must set this.'),
    })
    .nullable()
    .describe(
      'Sends a partial response once, when its respondent has done nothing for so many minutes. Not for Google Sheets or Notion. Null removes it.',
    ),
  condition: conditionSchema.nullable().describe('Only responses that meet it are queued.'),
  connectionId: idSchema.nullable().describe("The account that a provider's destination sends through."),
  config: z
    .record(z.string(), z.unknown())
    .describe("Checked by the kind's own schema. In a PATCH, each key given replaces the stored one."),
};

export const updateDestinationSchema = z
  .object({
    ...settings,
    ifConfigVersion: z
      .string()
      .max(100)
      .describe(
        'The `configVersion` that this change is based on. If another has replaced it, the reply is 409.',
      ),
    secret: suppliedSecretSchema.describe(
      'Only with the `config` that mends a damaged webhook. Otherwise, rotate it.',
    ),
  })
  .partial();
export type UpdateDestinationRequest = z.output<typeof updateDestinationSchema>;

export const createDestinationSchema = z
  .object(settings)
  .partial()
  .extend({
    kind: z.enum(DESTINATION_KINDS),
    config: settings.config,
    secret: suppliedSecretSchema.optional().describe('For a webhook whose receiver already has one.'),
  });
export type CreateDestinationRequest = z.output<typeof createDestinationSchema>;

/** For the API's document: `createDestinationSchema` leaves `config` to the kind, and this spells each kind out. */
export const createDestinationByKindSchema = z.union(
  Object.entries(CONFIG_SCHEMAS).map(([kind, { request }]) =>
    createDestinationSchema.extend({ kind: z.literal(kind), config: request }).meta({ title: kind }),
  ),
);
