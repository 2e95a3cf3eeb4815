import { z } from 'zod';
import { randomId } from '../base/account';
import type { Reply, Request } from '../base/http';
import { Chat, type ChatMessage } from './chat';
import { ChatSimulator } from './chat-simulator';

const ROUTE = /^\/v1\/spaces\/([\w-]+)\/messages$/;
const PARAMETERS = ['key', 'token', 'requestId', 'messageId', 'threadKey', 'messageReplyOption'];
const MOST_BYTES = 32_000;

const error = (code: number, status: string, message: string): Reply => ({
  status: code,
  body: { error: { code, message, status } },
});
const invalid = (message: string) => error(400, 'INVALID_ARGUMENT', message);

/** Google's APIs refuse a member that they do not know. */
const messageSchema = z.strictObject({ text: z.string().default(''), thread: z.looseObject({}).optional() });

function read(markup: string): Omit<ChatMessage, 'at'> {
  const links: ChatMessage['links'] = [];
  const text = markup
    .replace(/<(https?:[^|>]+)\|([^>]+)>/g, (_, url: string, words: string) => {
      links.push({ text: words, url });
      return words;
    })
    .replace(/(?<!\w)([*_~`])(\S(?:.*?\S)??)\1(?!\w)/g, '$2');
  return { text, links, mentions: markup.match(/<users\/[^>]+>/g) ?? [] };
}

export class GoogleChatSpace extends Chat {
  readonly id = `AAAA${randomId(4)}`;
  readonly key = `AIza${randomId(17)}`;
  token = `${randomId(21)}=`;
  deleted = false;
  /** The name of the message that each request ID has made. */
  readonly requestIds = new Map<string, string>();

  /** As Google Chat gives it to copy. */
  get address(): string {
    return `https://chat.googleapis.com/v1/spaces/${this.id}/messages?key=${this.key}&token=${encodeURIComponent(this.token)}`;
  }
}

/** `spaces.messages.create` as a webhook calls it, for messages of text. */
export class GoogleChatSimulator extends ChatSimulator<GoogleChatSpace> {
  protected readonly title = 'Google Chat';
  protected readonly setting = 'GOOGLE_CHAT';
  protected readonly quotas: [number, number][] = [[1, 1]];

  rateLimited(): Reply {
    return error(429, 'RESOURCE_EXHAUSTED', 'Resource has been exhausted (e.g. check quota).');
  }

  protected newAccount(name: string): GoogleChatSpace {
    return new GoogleChatSpace(name);
  }

  protected accountOf({ path }: Request): GoogleChatSpace | undefined {
    return this.accounts.find(({ id }) => id === ROUTE.exec(path)?.[1]);
  }

  protected serve({ method, query, body, text }: Request, space: GoogleChatSpace | undefined): Reply {
    if (method !== 'POST' || !space || space.deleted)
      return error(404, 'NOT_FOUND', 'Requested entity was not found.');
    if (query.key !== space.key) return invalid('API key not valid. Please pass a valid API key.');
    if (query.token !== space.token) return error(401, 'UNAUTHENTICATED', 'Invalid request token.');
    const unknown = Object.keys(query).find((name) => !PARAMETERS.includes(name));
    if (unknown) return invalid(`Unknown name "${unknown}": Cannot bind query parameter.`);
    const message = messageSchema.safeParse(body).data;
    if (!message)
      return invalid("Invalid JSON payload received. Unknown name at 'message': Cannot find field.");
    if (!message.text.trim())
      return invalid('Message cannot be empty. Discarding empty create message request.');
    if (Buffer.byteLength(text) > MOST_BYTES) return invalid('The message is too large.');

    const { requestId } = query;
    const earlier = requestId && space.requestIds.get(requestId);
    const name = earlier || `spaces/${space.id}/messages/${randomId(6)}`;
    if (!earlier) this.post(space, read(message.text));
    if (requestId) space.requestIds.set(requestId, name);
    return { body: { name, text: message.text, thread: { name: name.replace('/messages/', '/threads/') } } };
  }
}
