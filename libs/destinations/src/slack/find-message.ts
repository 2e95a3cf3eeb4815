import { MINUTE, SECOND } from '@waybill/domain';
import { z } from 'zod';
import type { ProviderClient } from '../connections/provider-client';
import { API, errorCode } from './classify';

/** Allows for our clock and Slack's to differ. */
const MARGIN_MS = MINUTE;
const MOST_PAGES = 5;
const CANNOT_READ = ['missing_scope', 'not_in_channel', 'channel_not_found', 'unknown_method'];

/** Everyone in the workspace can read metadata, so it holds the key and nothing else. */
export const metadataOf = (key: string) => ({ event_type: 'waybill_delivery', event_payload: { key } });

const historySchema = z.object({
  messages: z
    .array(z.object({ metadata: z.object({ event_payload: z.looseObject({}).optional() }).optional() }))
    .optional(),
  response_metadata: z.object({ next_cursor: z.string().optional() }).optional(),
});

/** Whether a post begun at that time arrived. Only an app with a history scope, in the channel, can tell. */
export async function findMessage(
  client: ProviderClient,
  { channel, key, begunAt }: { channel: string; key: string; begunAt: number },
): Promise<'found' | 'absent' | 'unknown'> {
  const oldest = String(Math.floor((begunAt - MARGIN_MS) / SECOND));
  let cursor: string | undefined;
  for (let page = 0; page < MOST_PAGES; page++) {
    const { messages, response_metadata } = await client.read(historySchema, {
      url: `${API}conversations.history`,
      query: { channel, oldest, include_all_metadata: 'true', limit: '200', cursor },
      accept: (reply) => CANNOT_READ.includes(errorCode(reply) ?? ''),
      withheld: true,
    });
    if (!messages) return 'unknown';
    if (messages.some(({ metadata }) => metadata?.event_payload?.key === key)) return 'found';
    cursor = response_metadata?.next_cursor;
    if (!cursor) return 'absent';
  }
  return 'unknown';
}
