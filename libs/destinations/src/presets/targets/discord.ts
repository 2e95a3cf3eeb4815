import type { Target } from '../target';

const SUPPRESS_EMBEDS = 1 << 2;
const NEW_ADDRESS = "Copy a webhook URL from the channel's Integrations, paste it in Settings, then retry.";

export const discord: Target = {
  method: 'POST',
  origin: 'https://discord.com',
  path: '/api/v10/webhooks/$webhook/$token',
  // Without `wait`, Discord reports success for a message that it did not save.
  query: ['wait=true', 'thread_id=$thread'],
  body: { content: '$message', allowed_mentions: { parse: [] }, flags: SUPPRESS_EMBEDS },
  escape: 'discord',
  chat: { bold: '**', link: '[$linkWords](<$linkUrl>)' },
  secrets: ['$token'],
  place: ['$webhook', '$thread'],
  detail: ['Webhook $webhook', 'thread $thread'],
  // Within both of Discord's limits: 5 in 2 seconds for a webhook, and 30 a minute for a channel.
  rate: { requests: 5, perSeconds: 10, per: '$webhook' },
  size: { path: 'content', characters: 2000 },
  replies: {
    code: ['code'],
    words: ['message'],
    waitSeconds: ['retry_after'],
    meanings: [
      // Discord blocks an IP address that goes on using a dead webhook, so neither of these is retried.
      {
        code: /^10015$/,
        outcome: 'refused',
        problem: {
          code: 'unknown_webhook',
          summary: 'The Discord webhook has been deleted.',
          advice: NEW_ADDRESS,
        },
      },
      {
        status: 401,
        outcome: 'refused',
        problem: {
          code: 'invalid_token',
          summary: "Discord does not accept the webhook's token.",
          advice: NEW_ADDRESS,
        },
      },
      {
        code: /^(10003|160005)$/,
        outcome: 'retry',
        problem: {
          code: 'thread_gone',
          summary: 'The Discord thread is locked, deleted or in another channel.',
          advice: 'Unlock it, or paste the webhook URL in Settings with another thread_id or none.',
        },
      },
      {
        code: /^220001$/,
        outcome: 'retry',
        problem: {
          code: 'forum_channel',
          summary: 'The Discord channel is a forum, which takes messages only in a post.',
          advice:
            "Create a post, and paste the webhook URL in Settings with ?thread_id= and the post's ID after it.",
        },
      },
      {
        code: /^(200000|240000)$/,
        outcome: 'refused',
        problem: {
          code: 'blocked',
          summary: "Discord's moderation blocked this message.",
          advice:
            'Read the response in Waybill, and dismiss this delivery. Other responses are not affected.',
        },
      },
    ],
  },
};
