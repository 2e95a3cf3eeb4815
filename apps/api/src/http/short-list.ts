import { Refusal, type Page, type PageQuery } from '@waybill/contracts';
import { z } from 'zod';

/** A short list comes whole unless the caller asks for pages. */
export const shortListQuerySchema = z.object({
  /** Without it, the whole list. */
  limit: z.coerce.number().int().min(1).max(200).default(Infinity),
  cursor: z.string().optional().describe('The `nextCursor` of the page before.'),
});

/** Pages a list that is short enough to be read whole. The cursor is the id of the next page's first item. */
export function shortList<Item extends { id: string }>(
  all: Item[],
  { limit, cursor }: PageQuery,
): Page<Item> {
  const start = cursor ? all.findIndex(({ id }) => id === cursor) : 0;
  if (start < 0)
    throw Refusal.invalidField('cursor', 'The list has changed. Start again from its first page.');
  return { items: all.slice(start, start + limit), nextCursor: all[start + limit]?.id ?? null };
}
