import type { Escape, JsonValue } from '@waybill/contracts';
import { memberAt } from './body';

function telegramEscape(url: URL, body: JsonValue): Escape {
  const mode = memberAt(body, ['parse_mode']) ?? url.searchParams.get('parse_mode');
  if (typeof mode !== 'string') return 'mentions';
  return /^html$/i.test(mode) ? 'telegram_html' : 'telegram_markdown';
}

/** The escape that an address calls for. Any other API gets the answers exactly as they are. */
export function escapeFor(url: URL, body: JsonValue): Escape {
  const isAt = (...domains: string[]) =>
    domains.some((domain) => `.${url.hostname.replace(/\.$/, '')}`.endsWith(`.${domain}`));
  if (isAt('slack.com', 'slack-gov.com')) return 'slack';
  if (isAt('discord.com', 'discordapp.com')) return 'discord';
  if (isAt('chat.googleapis.com')) return 'google_chat';
  if (isAt('api.telegram.org')) return telegramEscape(url, body);
  // Only some Power Automate flows post to Teams, and those take a card.
  const isFlow = isAt('api.powerplatform.com', 'logic.azure.com');
  if (isAt('webhook.office.com') || (isFlow && JSON.stringify(body).includes('AdaptiveCard'))) return 'teams';
  return 'none';
}
