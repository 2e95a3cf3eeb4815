import type { Target } from '../target';

const BAD_TOKEN = {
  code: 'invalid_token',
  summary: "Telegram does not accept the bot's token.",
  advice: 'Get the token from @BotFather, under /mybots, and paste it in Settings.',
};

export const telegram: Target = {
  method: 'POST',
  origin: 'https://api.telegram.org',
  path: '/bot$token/sendMessage',
  // Without a `parse_mode` there is no markup to inject, and none that a user's template could leave unclosed.
  body: {
    chat_id: '$chatId',
    message_thread_id: '$topic',
    text: '$message',
    link_preview_options: { is_disabled: true },
  },
  escape: 'mentions',
  chat: { bold: '', link: '$linkWords: $linkUrl' },
  secrets: ['$tokenSecret'],
  place: ['$chatId', '$topic'],
  detail: ['Chat $chatId', 'topic $topic'],
  // Within both of Telegram's limits: one a second for a chat, and 20 a minute for a group.
  rate: { requests: 1, perSeconds: 3, per: '$chatId' },
  size: { path: 'text', characters: 4096 },
  replies: {
    code: ['error_code'],
    words: ['description'],
    waitSeconds: ['parameters.retry_after'],
    quote: { path: 'parameters.migrate_to_chat_id', as: 'new ID' },
    meanings: [
      { code: /^40[14]$/, outcome: 'retry', problem: BAD_TOKEN },
      {
        words: /upgraded to a supergroup/,
        outcome: 'retry',
        problem: {
          code: 'chat_moved',
          summary: 'The Telegram group has become a supergroup, with a new ID.',
          advice: "Put the new ID in Settings. The delivery's error names it.",
        },
      },
      {
        words: /chat not found/,
        outcome: 'retry',
        problem: {
          code: 'chat_not_found',
          summary: 'Telegram cannot find the chat, or the bot has never been in it.',
          advice: 'Add the bot to the chat, or send it /start, and check the chat in Settings.',
        },
      },
      {
        words: /thread not found|TOPIC_(CLOSED|DELETED)/,
        outcome: 'retry',
        problem: {
          code: 'topic_gone',
          summary: 'The Telegram topic is closed or deleted.',
          advice: 'Reopen it, or give another topic or none in Settings.',
        },
      },
      {
        words: /^Forbidden|not enough rights|administrator rights/,
        outcome: 'retry',
        problem: {
          code: 'bot_not_allowed',
          summary: 'The bot is not allowed to write in the Telegram chat.',
          advice: 'Add it to the group again, make it an administrator of the channel, or unblock it.',
        },
      },
    ],
  },
};
