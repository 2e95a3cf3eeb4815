import { z } from 'zod';
import { choiceSchema } from '../replies/connections';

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

export const storedSlackConfigSchema = z
  .object({
    channelId: z.string().nullable().describe('Null with an incoming webhook, which has its own channel.'),
    channelName: z.string().nullable().describe('As Slack gave it when the channel was chosen.'),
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
