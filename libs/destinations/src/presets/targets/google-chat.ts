import type { Target } from '../target';

const DEAD_WEBHOOK = {
  code: 'invalid_webhook',
  summary: 'Google Chat does not accept the webhook: it or its space was deleted, or the URL is incomplete.',
  advice: "Copy a webhook's link from the space's Apps & integrations, and paste it in Settings.",
};

export const googleChat: Target = {
  method: 'POST',
  origin: 'https://chat.googleapis.com',
  path: '/v1/spaces/$space/messages',
  // A request ID that Google has seen gives back the message that it made then.
  query: ['key=$apiKey', 'token=$token', 'requestId={{ key }}'],
  body: { text: '$message' },
  escape: 'google_chat',
  chat: { bold: '*', link: '<$linkUrl|$linkWords>' },
  secrets: ['$apiKey', '$token'],
  place: ['$space'],
  detail: ['Space $space'],
  rate: { requests: 1, perSeconds: 1, per: '$space' },
  // Google takes 32,000 bytes, with what it adds to the message.
  size: { bytes: 30_000, encoding: 'utf8' },
  replies: {
    code: ['error.status'],
    words: ['error.message'],
    meanings: [
      { code: /^(UNAUTHENTICATED|NOT_FOUND)$/, outcome: 'retry', problem: DEAD_WEBHOOK },
      { status: 400, words: /API key|token/i, outcome: 'retry', problem: DEAD_WEBHOOK },
      {
        code: /^PERMISSION_DENIED$/,
        outcome: 'retry',
        problem: {
          code: 'permission_denied',
          summary: 'Google Chat does not let the webhook post in its space.',
          advice:
            'Check that the space still has the webhook, and that your Workspace administrator allows webhooks.',
        },
      },
      { status: 429, outcome: 'rate_limited', waitSeconds: 5 },
    ],
  },
};
