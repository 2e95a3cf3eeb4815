import { z } from 'zod';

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
