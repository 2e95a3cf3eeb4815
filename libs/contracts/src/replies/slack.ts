import { z } from 'zod';
import type { Choice } from './connections';

export const storedSlackConfigSchema = z
  .object({
    channelId: z.string().nullable().describe('Null with an incoming webhook, which has its own channel.'),
    channelName: z.string().nullable().describe('As Slack gave it when the channel was chosen.'),
  })
  .meta({ id: 'SlackConfig' });
export type SlackConfig = z.infer<typeof storedSlackConfigSchema>;

export interface SlackChannel extends Choice {
  private: boolean;
  /** Whether the app has been invited. */
  member: boolean;
}
