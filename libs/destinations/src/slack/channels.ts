import { Refusal, type ChoicesQuery, type Page, type SlackChannel } from '@waybill/contracts';
import { z } from 'zod';
import { CallFailed } from '../connections/failures';
import type { ProviderClient } from '../connections/provider-client';
import type { ProviderReply } from '../connections/provider-messages';
import { API, errorCode } from './classify';

const channelSchema = z.object({
  id: z.string(),
  name: z.string(),
  is_private: z.boolean().default(false),
  is_member: z.boolean().default(false),
  is_archived: z.boolean().default(false),
});
const listSchema = z.object({
  channels: z.array(channelSchema).optional(),
  response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
});

/** A token that can only post still delivers, so its want of other scopes must not mark the connection. */
const lacksScope = (reply: ProviderReply) => errorCode(reply) === 'missing_scope';

export async function listChannels(
  client: ProviderClient,
  { cursor }: ChoicesQuery,
): Promise<Page<SlackChannel>> {
  if (client.credential.method === 'webhook') return { items: [], nextCursor: null };
  const { channels, response_metadata } = await client.read(listSchema, {
    url: `${API}conversations.list`,
    query: { types: 'public_channel,private_channel', exclude_archived: 'true', limit: '200', cursor },
    accept: lacksScope,
  });
  if (!channels)
    throw new Refusal(409, 'To list channels, the Slack app needs channels:read and groups:read.');
  return {
    items: channels.map(({ id, name, is_private, is_member }) => ({
      id,
      label: `#${name}`,
      private: is_private,
      member: is_member,
    })),
    nextCursor: response_metadata?.next_cursor || null,
  };
}

/** Refuses a channel that Slack knows to be unusable. Null when Slack cannot or will not say. */
export async function checkedChannelName(client: ProviderClient, channelId: string): Promise<string | null> {
  const refuse = (message: string) => Refusal.invalidField('config.channelId', message);
  try {
    const { channel } = await client.read(z.object({ channel: channelSchema }), {
      url: `${API}conversations.info`,
      query: { channel: channelId },
      accept: lacksScope,
    });
    if (channel.is_archived) throw refuse(`#${channel.name} is archived. Choose another channel.`);
    return channel.name;
  } catch (error) {
    if (!(error instanceof CallFailed)) throw error;
    if (error.failure.problem.code !== 'channel_not_found') return null;
    throw refuse('Slack has no such channel. If it is private, invite the app to it first.');
  }
}
