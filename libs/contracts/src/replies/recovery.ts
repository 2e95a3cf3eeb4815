import { z } from 'zod';

export const bulkResultSchema = z
  .object({
    count: z
      .number()
      .describe('For a retry, the deliveries queued so far. Otherwise, the destinations that it changes.'),
    continuing: z
      .boolean()
      .describe('True when the rest of a large backlog is being queued in the background.'),
  })
  .meta({ id: 'BulkResult' });
export type BulkResult = z.infer<typeof bulkResultSchema>;

const amounts = { destinations: z.number(), deliveries: z.number() };

export const bulkPreviewSchema = z
  .object({
    deliveries: z
      .number()
      .describe('For a retry, those that it would queue. Otherwise, those waiting for these destinations.'),
    destinations: z.number().describe('Those for which the action would change something.'),
    forms: z.number(),
    held: z
      .array(z.object({ reason: z.enum(['paused', 'rate_limited']), ...amounts }))
      .describe('Part of the counts above: it would be queued, but is not sent while the reason lasts.'),
    leftOut: z
      .array(z.object({ reason: z.enum(['reconnect_needed', 'turned_off']), ...amounts }))
      .describe('Not in the counts above: the action would leave it as it is.'),
  })
  .meta({ id: 'BulkPreview' });
export type BulkPreview = z.infer<typeof bulkPreviewSchema>;

export const recoveryProgressSchema = z
  .object({
    running: z
      .boolean()
      .describe(
        'False once every delivery has had its turn, but for those that a pause holds. The last may still be on their way.',
      ),
    total: z.number().describe('Deliveries that the latest recovery has queued so far.'),
    remaining: z.number().describe('Those that still wait for their turn, without the paused ones.'),
    paused: z.number().describe('Those that wait for their destination to be resumed.'),
    destinations: z.number().describe('Destinations that it is still working on.'),
    slowed: z
      .boolean()
      .describe('A receiver is failing again or has asked for a wait, so its deliveries go slowly.'),
  })
  .meta({ id: 'RecoveryProgress' });
export type RecoveryProgress = z.infer<typeof recoveryProgressSchema>;
