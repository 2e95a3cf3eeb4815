import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { randomId } from '../base/account';
import { Rejection, type Reply, type Request } from '../base/http';
import { Chat, type ChatMessage } from './chat';
import { ChatSimulator } from './chat-simulator';

const ROUTE = /^\/bot(\d+):([\w-]+)\/(\w+)$/;
const LONGEST_TEXT = 4096;
const MOST_BYTES_OF_MARKUP = 1 << 15;
/** Telegram drops the formatting past this many entities. */
const MOST_ENTITIES = 100;
const TAGS = /^(b|strong|i|em|u|ins|s|strike|del|a|code|pre|blockquote|span|tg-spoiler)$/;
const NAMED: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"' };

const error = (code: number, description: string, parameters?: object): Reply => ({
  status: code,
  body: { ok: false, error_code: code, description, parameters },
});
const badRequest = (why: string, parameters?: object) => error(400, `Bad Request: ${why}`, parameters);

const id = z.union([z.string(), z.number()]).transform(String);
const messageSchema = z.object({
  chat_id: id.default(''),
  message_thread_id: id.optional(),
  text: z.string().default(''),
  parse_mode: z.string().optional(),
});

const decoded = (html: string) =>
  html.replace(/&(?:(lt|gt|amp|quot)|#(\d+));/g, (_, name?: string, code?: string) =>
    name ? (NAMED[name] ?? '') : String.fromCodePoint(Number(code)),
  );
const mentionsIn = (text: string) => text.match(/(?<![\p{L}\p{N}_])@\w{4,32}/gu) ?? [];

function readHtml(html: string): Omit<ChatMessage, 'at'> {
  const message: Omit<ChatMessage, 'at'> = { text: '', mentions: [], links: [] };
  const open: { tag: string; start: number; href?: string }[] = [];
  const unparsable = (why: string) => new Rejection(badRequest(`can't parse entities: ${why}`));
  let entities = 0;
  for (const [piece, closes, tag = '', attributes = ''] of html.matchAll(/<(\/?)([\w-]*)([^<>]*)>?|[^<]+/g)) {
    if (!piece.startsWith('<')) {
      message.text += decoded(piece);
      const isCode =
        entities < MOST_ENTITIES && open.some((each) => each.tag === 'code' || each.tag === 'pre');
      if (!isCode) message.mentions.push(...mentionsIn(decoded(piece)));
    } else if (!TAGS.test(tag) || !piece.endsWith('>')) throw unparsable(`Unsupported start tag "${tag}"`);
    else if (!closes)
      open.push({ tag, start: message.text.length, href: /href="([^"]*)"/.exec(attributes)?.[1] });
    else {
      const opened = open.pop();
      if (opened?.tag !== tag) throw unparsable('Unmatched end tag');
      if (++entities <= MOST_ENTITIES && opened.href)
        message.links.push({ text: message.text.slice(opened.start), url: decoded(opened.href) });
    }
  }
  if (open.length > 0) throw unparsable("Can't find end tag corresponding to start tag");
  return message;
}

/** A group, with the bot that is in it. */
export class TelegramGroup extends Chat {
  readonly botId = String(randomInt(1e9, 8e9));
  secret = `AA${randomId(16)}_`;
  readonly chatId = `-100${randomInt(1e9, 3e9)}`;
  readonly topics = new Set<string>();
  botRemoved = false;
  /** The ID that it was given on becoming a supergroup. */
  movedTo?: number;

  /** As BotFather gives it. */
  get token(): string {
    return `${this.botId}:${this.secret}`;
  }
}

/** The Bot API's `sendMessage`, as plain text or HTML. */
export class TelegramSimulator extends ChatSimulator<TelegramGroup> {
  protected readonly title = 'Telegram';
  protected readonly setting = 'TELEGRAM';
  protected readonly quotas: [number, number][] = [
    [1, 1],
    [20, 60],
  ];

  rateLimited(seconds: number): Reply {
    return error(429, `Too Many Requests: retry after ${seconds}`, { retry_after: seconds });
  }

  protected newAccount(name: string): TelegramGroup {
    return new TelegramGroup(name);
  }

  protected accountOf({ path }: Request): TelegramGroup | undefined {
    return this.accounts.find(({ botId }) => botId === ROUTE.exec(path)?.[1]);
  }

  protected serve({ path, query, body }: Request, group: TelegramGroup | undefined): Reply {
    const [, , secret, method] = ROUTE.exec(path) ?? [];
    if (method?.toLowerCase() !== 'sendmessage') return error(404, 'Not Found');
    if (!group || secret !== group.secret) return error(401, 'Unauthorized');
    const given = messageSchema.safeParse({ ...query, ...body }).data;
    if (!given?.text.trim()) return badRequest('message text is empty');
    const { chat_id: chat, message_thread_id: thread, text, parse_mode: mode } = given;
    if (/\p{Cs}/u.test(text)) return badRequest('text must be encoded in UTF-8');
    if (mode && mode.toLowerCase() !== 'html') return badRequest('unsupported parse_mode');
    if (!chat) return badRequest('chat_id is empty');
    if (chat !== group.chatId) return badRequest('chat not found');
    if (group.movedTo)
      return badRequest('group chat was upgraded to a supergroup chat', {
        migrate_to_chat_id: group.movedTo,
      });
    if (group.botRemoved) return error(403, 'Forbidden: bot was kicked from the supergroup chat');
    if (thread && !group.topics.has(thread)) return badRequest('message thread not found');

    if (Buffer.byteLength(text) > MOST_BYTES_OF_MARKUP) return badRequest('text is too long');
    const message = mode ? readHtml(text) : { text, links: [], mentions: mentionsIn(text) };
    if (message.text.length > LONGEST_TEXT) return badRequest('message is too long');
    this.post(group, { ...message, thread });
    const result = { message_id: group.messages.length, chat: { id: Number(chat) }, text: message.text };
    return { body: { ok: true, result } };
  }
}
