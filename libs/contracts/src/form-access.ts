import { z } from 'zod';
import { idSchema } from './common';

export const MOST_NAMED_MEMBERS = 1000;

export const setFormAccessSchema = z.object({
  restricted: z.boolean('Use true or false.'),
  memberIds: z
    .array(idSchema)
    .max(MOST_NAMED_MEMBERS, 'Name at most 1,000 members.')
    .default([])
    .describe('Who can open it besides the owners. It is ignored unless the form is restricted.'),
  editCount: z
    .number()
    .int()
    .min(0)
    .optional()
    .describe('That which the caller last read. Without it, whatever is stored is replaced.'),
});
export type SetFormAccessRequest = z.output<typeof setFormAccessSchema>;
