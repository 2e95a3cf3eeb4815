import { z } from 'zod';
import { pageQuerySchema } from './common';

/** Nine digits fit the database's integers. */
export const VERSION_NUMBER = /^[1-9]\d{0,8}$/;

export const versionsQuerySchema = pageQuerySchema.extend({
  cursor: z
    .string()
    .regex(/^\d{0,9}$/, 'Use the nextCursor of the previous page.')
    .optional()
    .describe('The `nextCursor` of the page before.'),
});

const ADVICE = 'Give the number of a version, or "draft".';
const side = z.string(ADVICE).regex(/^(?:[1-9]\d{0,8}|draft)$/, ADVICE);

export const changesQuerySchema = z.object({
  from: side.optional().describe("A version's number, or `draft`. By default the live version."),
  to: side.default('draft').describe("A version's number, or `draft`."),
});
export type ChangesQuery = z.output<typeof changesQuerySchema>;
