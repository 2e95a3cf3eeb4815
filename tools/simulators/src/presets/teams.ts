import { z } from 'zod';
import { randomId } from '../base/account';
import type { Reply, Request } from '../base/http';
import { Chat, type ChatMessage } from './chat';
import { ChatSimulator } from './chat-simulator';

const ROUTE = /^\/powerautomate\/automations\/direct\/workflows\/(\w+)\/triggers\/manual\/paths\/invoke$/;
/** Teams counts a message as UTF-16. */
const MOST_BYTES = 28 * 1024;
const FLOW_BOT_POSTS = { most: 25, seconds: 300 };

const error = (status: number, code: string, message: string): Reply => ({
  status,
  body: { error: { code, message } },
});

const textRun = z.strictObject({
  type: z.literal('TextRun'),
  text: z.string(),
  weight: z.enum(['Default', 'Lighter', 'Bolder']).optional(),
  size: z.enum(['Default', 'Small', 'Medium', 'Large', 'ExtraLarge']).optional(),
  isSubtle: z.boolean().optional(),
});
const cardSchema = z.object({
  type: z.literal('AdaptiveCard'),
  version: z.string().regex(/^1\.[0-5]$/),
  body: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('TextBlock'), text: z.string() }),
      z.object({ type: z.literal('RichTextBlock'), inlines: z.array(textRun) }),
    ]),
  ),
  actions: z
    .array(z.object({ type: z.literal('Action.OpenUrl'), title: z.string(), url: z.url() }))
    .default([]),
  msteams: z.object({ entities: z.array(z.object({ text: z.string() })).default([]) }).optional(),
});
const messageSchema = z.object({
  type: z.literal('message'),
  attachments: z.tuple([
    z.object({ contentType: z.literal('application/vnd.microsoft.card.adaptive'), content: cardSchema }),
  ]),
});

/** A TextBlock is read as Markdown, and a TextRun is not. */
function read({ body, actions, msteams }: z.output<typeof cardSchema>): Omit<ChatMessage, 'at'> {
  const links: ChatMessage['links'] = [];
  const blocks = body.map((block) =>
    block.type === 'RichTextBlock'
      ? block.inlines.map(({ text }) => text).join('')
      : block.text.replace(/\[([^\]]+)\]\(([^)]+)\)|\*\*/g, (_, text?: string, url?: string) => {
          if (text && url) links.push({ text, url });
          return text ?? '';
        }),
  );
  return {
    text: [...blocks, ...actions.map(({ title }) => title)].filter(Boolean).join('\n'),
    links: [...links, ...actions.map(({ title, url }) => ({ text: title, url }))],
    mentions: msteams?.entities.map(({ text }) => text) ?? [],
  };
}

export class TeamsWorkflow extends Chat {
  readonly id = randomId(16);
  signature = randomId(21);
  state: 'Enabled' | 'Disabled' | 'Deleted' = 'Enabled';
  /** Why each run posted nothing, although its request had been answered with 202. */
  readonly failedRuns: string[] = [];

  /** As Teams gives it to copy. */
  get address(): string {
    const path = `/powerautomate/automations/direct/workflows/${this.id}/triggers/manual/paths/invoke`;
    const query = `api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=${this.signature}`;
    return `https://default0a1b2c.3d.environment.api.powerplatform.com:443${path}?${query}`;
  }
}

/** The trigger of a Teams workflow that posts the card which it is sent. */
export class TeamsSimulator extends ChatSimulator<TeamsWorkflow> {
  protected readonly title = 'Microsoft Teams';
  protected readonly setting = 'TEAMS';
  protected readonly quotas: [number, number][] = [];

  rateLimited(seconds: number): Reply {
    const reply = error(429, 'WorkflowRequestsThrottled', 'The number of requests exceeded the limit.');
    return { ...reply, headers: { 'retry-after': String(seconds) } };
  }

  protected newAccount(name: string): TeamsWorkflow {
    return new TeamsWorkflow(name);
  }

  protected accountOf({ path }: Request): TeamsWorkflow | undefined {
    return this.accounts.find(({ id }) => id === ROUTE.exec(path)?.[1]);
  }

  protected serve({ method, query, body, text }: Request, workflow: TeamsWorkflow | undefined): Reply {
    if (!query['api-version'])
      return error(400, 'MissingApiVersionParameter', 'The api-version query parameter is required.');
    if (!workflow || workflow.state === 'Deleted')
      return error(404, 'WorkflowNotFound', 'The workflow could not be found.');
    if (!query.sig) return error(401, 'DirectApiAuthorizationRequired', 'The request must be authenticated.');
    if (query.sig !== workflow.signature || query.sp !== '/triggers/manual/run' || query.sv !== '1.0')
      return error(401, 'AuthorizationFailed', 'The authentication credentials are not valid.');
    if (method !== 'POST')
      return error(400, 'TriggerRequestMethodNotValid', "The HTTP method must be 'POST'.");
    if (workflow.state === 'Disabled')
      return error(
        400,
        'WorkflowTriggerIsNotEnabled',
        "Could not execute trigger 'manual' with state 'Disabled'.",
      );

    const { most, seconds } = FLOW_BOT_POSTS;
    const card = messageSchema.safeParse(body).data?.attachments[0].content;
    if (!card) workflow.failedRuns.push('The body has no card that Teams can draw.');
    else if (Buffer.byteLength(text, 'utf16le') > MOST_BYTES)
      workflow.failedRuns.push('The message is too large.');
    else if (workflow.limitsRate && workflow.spend('posts', most, seconds) > 0)
      workflow.failedRuns.push('Throttled.');
    else this.post(workflow, read(card));
    return { status: 202 };
  }
}
