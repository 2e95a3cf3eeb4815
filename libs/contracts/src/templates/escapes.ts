/** The chats whose mentions and markup a placeholder's text can be kept from. `mentions` suits any other. */
export const ESCAPES = [
  'none',
  'slack',
  'discord',
  'teams',
  'google_chat',
  'telegram_html',
  'telegram_markdown',
  'mentions',
] as const;
export type Escape = (typeof ESCAPES)[number];
