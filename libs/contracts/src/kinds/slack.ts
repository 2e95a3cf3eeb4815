import type { Trigger } from '@waybill/domain';
import { z } from 'zod';
import { choiceSchema } from '../replies/connections';
import { fieldsUsedSchema } from './request';

export const slackChannelSchema = z.object({
  channelId: z
    .string('Choose a channel.')
    .trim()
    .min(1, 'Choose a channel.')
    // "Copy link" in Slack is the easiest way to a channel's ID.
    .transform((typed) => /\/archives\/(\w+)/.exec(typed)?.[1] ?? typed)
    .refine(
      (id) => /^[CDG][A-Z0-9]{1,30}$/.test(id),
      "Give the channel's link or its ID, such as C0123456789, rather than its name.",
    ),
});

/** As much as one section of a Slack message holds. */
export const LONGEST_SLACK_MESSAGE = 3000;

const triggersSchema = z.array(z.enum(['complete', 'booking'] satisfies Trigger[]));

/** What can be set beside the channel. */
export const slackOptionsSchema = z.object({
  triggerOn: triggersSchema.min(1, 'Tick at least one trigger.').default(['complete']),
  message: z
    .string()
    .overwrite((text) => text.replace(/\r\n?/g, '\n'))
    .trim()
    .max(LONGEST_SLACK_MESSAGE, 'Use at most 3,000 characters.')
    .nullable()
    .default(null)
    .transform((text) => text || null)
    .describe("A template in Slack's formatting. Null or blank sends the standard message."),
});
export type SlackOptions = z.output<typeof slackOptionsSchema>;

// An incoming webhook has its own channel.
export const slackConfigSchema = slackChannelSchema.partial().extend(slackOptionsSchema.shape);

export const storedSlackConfigSchema = z
  .object({
    channelId: z.string().nullable().describe('Null with an incoming webhook, which has its own channel.'),
    channelName: z.string().nullable().describe('As Slack gave it when the channel was chosen.'),
    triggerOn: triggersSchema,
    message: z.string().nullable().describe('Null for the standard message.'),
    fieldsUsed: fieldsUsedSchema,
  })
  .meta({ id: 'SlackConfig' });
export type SlackConfig = z.infer<typeof storedSlackConfigSchema>;

/** An item of the `channels` list. */
export const slackChannelChoiceSchema = z.object({
  ...choiceSchema.shape,
  private: z.boolean(),
  /** Whether the app has been invited. */
  member: z.boolean(),
});
export type SlackChannel = z.infer<typeof slackChannelChoiceSchema>;
