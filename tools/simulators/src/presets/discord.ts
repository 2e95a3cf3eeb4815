import { randomInt } from 'node:crypto';
import { z } from 'zod';
import { randomId } from '../base/account';
import type { Reply, Request } from '../base/http';
import { Chat, type ChatMessage } from './chat';
import { ChatSimulator } from './chat-simulator';

const ROUTE = /^\/api(?:\/v(?:9|10))?\/webhooks\/(\d+)\/([\w-]+)$/;
const LONGEST_CONTENT = 2000;
/** Suppress embeds, suppress notifications, and components. */
const ALLOWED_FLAGS = (1 << 2) | (1 << 12) | (1 << 15);

const snowflake = () => `1${randomInt(1e8, 1e9)}${randomInt(1e8, 1e9)}`;
const error = (status: number, code: number, message: string, errors?: object): Reply => ({
  status,
  body: { message, code, errors },
});

const messageSchema = z.object({
  content: z
    .string()
    .refine(
      (content) => [...content].length <= LONGEST_CONTENT,
      `Must be ${LONGEST_CONTENT} or fewer in length.`,
    )
    .default(''),
  allowed_mentions: z
    .object({ parse: z.array(z.enum(['users', 'roles', 'everyone'])).default([]) })
    .optional(),
  flags: z
    .int()
    .refine((flags) => (flags & ~ALLOWED_FLAGS) === 0)
    .optional(),
});

const MENTIONS = { users: /<@!?\d+>/g, roles: /<@&\d+>/g, everyone: /@everyone|@here/g };
const MARKUP =
  /\\([^\p{L}\p{N}\s])|\[((?:\\.|[^\]\\])+)\]\(<?(https?:[^\s>)]+)>?\)|\*\*|__|~~|\|\||[*`]|^(?:#{1,3}|-#|>) /gmu;

function read(content: string, allowed: (keyof typeof MENTIONS)[]): Omit<ChatMessage, 'at'> {
  const links: ChatMessage['links'] = [];
  const text = content.replace(MARKUP, (_, escaped?: string, words?: string, url?: string) => {
    if (words && url) links.push({ text: words, url });
    return escaped ?? words ?? '';
  });
  return { text, links, mentions: allowed.flatMap((kind) => content.match(MENTIONS[kind]) ?? []) };
}

export class DiscordChannel extends Chat {
  readonly webhookId = snowflake();
  token = randomId(34);
  webhookDeleted = false;
  isForum = false;
  readonly threads = new Set<string>();

  /** As Discord gives it to copy. */
  get address(): string {
    return `https://discord.com/api/webhooks/${this.webhookId}/${this.token}`;
  }

  addThread(): string {
    const id = snowflake();
    this.threads.add(id);
    return id;
  }
}

/** Discord's Execute Webhook route, for messages of text. */
export class DiscordSimulator extends ChatSimulator<DiscordChannel> {
  protected readonly title = 'Discord';
  protected readonly setting = 'DISCORD';
  protected readonly quotas: [number, number][] = [
    [5, 2],
    [30, 60],
  ];

  rateLimited(seconds: number): Reply {
    return {
      status: 429,
      headers: { 'retry-after': String(Math.ceil(seconds)), 'x-ratelimit-scope': 'user' },
      body: { message: 'You are being rate limited.', retry_after: seconds, global: false },
    };
  }

  protected newAccount(name: string): DiscordChannel {
    return new DiscordChannel(name);
  }

  protected accountOf({ path }: Request): DiscordChannel | undefined {
    return this.accounts.find(({ webhookId }) => webhookId === ROUTE.exec(path)?.[1]);
  }

  protected serve({ method, path, query, body }: Request, channel: DiscordChannel | undefined): Reply {
    if (!ROUTE.test(path)) return error(404, 0, '404: Not Found');
    if (method !== 'POST') return error(405, 0, '405: Method Not Allowed');
    if (!channel || channel.webhookDeleted) return error(404, 10015, 'Unknown Webhook');
    if (ROUTE.exec(path)?.[2] !== channel.token) return error(401, 50027, 'Invalid Webhook Token');

    const thread = query.thread_id;
    if (thread !== undefined && !/^\d+$/.test(thread)) return error(400, 50035, 'Invalid Form Body');
    if (thread !== undefined && !channel.threads.has(thread)) return error(400, 10003, 'Unknown Channel');
    if (channel.isForum && !thread)
      return error(400, 220001, 'Webhooks posted to forum channels must have a thread_name or thread_id');
    const parsed = messageSchema.safeParse(body);
    if (!parsed.success)
      return error(400, 50035, 'Invalid Form Body', z.flattenError(parsed.error).fieldErrors);
    const { content, allowed_mentions: allowed } = parsed.data;
    if (/\p{Cs}/u.test(content)) return error(400, 50109, 'The request body contains invalid JSON.');
    if (!content.trim()) return error(400, 50006, 'Cannot send an empty message');

    this.post(channel, { ...read(content, allowed?.parse ?? ['users']), thread });
    return query.wait === 'true'
      ? { body: { id: snowflake(), type: 0, content, webhook_id: channel.webhookId } }
      : { status: 204 };
  }
}
