import type { ShownCustomRequest } from '@waybill/contracts';

export const FORMATS = {
  json: {
    value: 'json',
    label: 'JSON',
    hint: 'A text that is only one placeholder keeps its type, such as a number or a list. Liquid’s filters work too.',
  },
  form: {
    value: 'form',
    label: 'Form fields',
    hint: 'Each member is sent as one URL-encoded field. You can also write name=value, a line each.',
  },
} as const satisfies Record<ShownCustomRequest['format'], object>;

const ESCAPES: Record<ShownCustomRequest['escape'], string> = {
  auto: 'Go by the URL',
  slack: 'For Slack',
  discord: 'For Discord',
  teams: 'For Microsoft Teams',
  google_chat: 'For Google Chat',
  telegram_html: 'For Telegram, in HTML mode',
  telegram_markdown: 'For Telegram, in Markdown mode',
  mentions: 'For another chat',
  none: 'No, send them unchanged',
};

export const ESCAPE_OPTIONS = Object.entries(ESCAPES).map(([value, label]) => ({
  value: value as keyof typeof ESCAPES,
  label,
}));
