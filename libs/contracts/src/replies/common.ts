import { z } from 'zod';

export const timestampSchema = z.iso.datetime();

export function pageSchema<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}
