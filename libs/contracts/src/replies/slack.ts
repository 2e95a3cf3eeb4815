import { z } from 'zod';
import { choiceSchema } from './connections';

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
