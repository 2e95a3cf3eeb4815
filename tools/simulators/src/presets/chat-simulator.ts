import escapeHtml from 'escape-html';
import { page } from '../base/consent-page';
import type { Reply, Request } from '../base/http';
import { Service } from '../base/service';
import type { Chat, ChatMessage } from './chat';

const MOST_SHOWN = 100;
const STYLE = `<meta http-equiv="refresh" content="5"><style>body { max-width: 40rem; margin: 2rem auto }
h2 { font-size: 1rem } small { opacity: .7 } article p { margin: 0; white-space: pre-wrap }
article { padding: .75rem 0; border-top: 1px solid light-dark(#d5d8df, #3c3f49) }</style>`;

function article({ text, links, at }: ChatMessage): string {
  const shown = links
    .filter(({ url }) => /^https?:/.test(url))
    .reduce((html, link) => {
      const words = escapeHtml(link.text);
      const start = html.lastIndexOf(words);
      const anchor = `<a href="${escapeHtml(link.url)}">${words}</a>`;
      return start < 0 ? html : html.slice(0, start) + anchor + html.slice(start + words.length);
    }, escapeHtml(text));
  const withTitle = shown.replace(/^[^\n<]+/, '<strong>$&</strong>');
  return `<article><small>${new Date(at).toLocaleTimeString('en-GB')}</small><p>${withTitle}</p></article>`;
}

function section({ name, messages }: Chat): string {
  const count = `${messages.length} ${messages.length === 1 ? 'message' : 'messages'}`;
  const newest = messages.slice(-MOST_SHOWN).reverse();
  return `<h2>${escapeHtml(name)} <small>· ${count}, newest first</small></h2>${newest.map(article).join('')}`;
}

/** A chat service, whose accounts are its chats. `GET /` shows what they have received. */
export abstract class ChatSimulator<C extends Chat> extends Service<C> {
  protected abstract readonly title: string;
  /** As in `WAYBILL_{setting}_BASE_URL`. */
  protected abstract readonly setting: string;
  /** The most messages that a chat takes, in each of these spans of seconds. */
  protected abstract readonly quotas: [most: number, seconds: number][];
  protected abstract serve(request: Request, chat: C | undefined): Reply;

  /** The settings that point Waybill here. */
  get env(): Record<string, string> {
    return { [`WAYBILL_${this.setting}_BASE_URL`]: this.url };
  }

  protected post(chat: C, message: Omit<ChatMessage, 'at'>): void {
    if (chat.limitsRate)
      for (const [most, seconds] of this.quotas) this.spend(chat, `${seconds} s`, most, seconds);
    chat.messages.push({ ...message, at: Date.now() });
  }

  protected route(request: Request): Reply {
    if (request.method === 'GET' && request.path === '/')
      return page(this.title, STYLE + this.accounts.map(section).join(''));
    return this.serve(request, this.accountOf(request));
  }
}
