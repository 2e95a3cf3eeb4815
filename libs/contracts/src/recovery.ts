import { z } from 'zod';
import { idSchema } from './common';

export const BULK_ACTIONS = ['retry', 'pause', 'resume', 'persistent'] as const;
export type BulkAction = (typeof BULK_ACTIONS)[number];

const MOST_NAMED_DESTINATIONS = 1000;

// Strict, because a misspelt member would otherwise widen the action to the whole workspace.
const scopeSchema = z.strictObject({
  destinationIds: z
    .array(idSchema)
    .min(1, 'Name at least one destination, or leave this out to mean all of them.')
    .max(MOST_NAMED_DESTINATIONS)
    .optional()
    .describe('Only these destinations. By default, all that the workspace has.'),
  group: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .describe('Only the destinations of this group from `GET /activity/summary`.'),
  since: z
    .union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], {
      error: 'Enter a time such as 2026-03-01T09:30:00Z, or a date as YYYY-MM-DD.',
    })
    .optional()
    .describe(
      "For a retry: only deliveries that were first queued from this time on. Without an offset, it is read in the workspace's time zone.",
    ),
});

export const bulkScopeSchema = scopeSchema.default({});
export type BulkScope = z.output<typeof bulkScopeSchema>;

export const bulkPreviewRequestSchema = scopeSchema.extend({ action: z.enum(BULK_ACTIONS) });
export type BulkPreviewRequest = z.output<typeof bulkPreviewRequestSchema>;
