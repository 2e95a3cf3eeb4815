import { z } from 'zod';
import { retryFailedSchema } from './activity';
import { pageQuerySchema } from './common';

/** `pending` is queued or retrying. */
export const DELIVERY_FILTERS = ['failed', 'pending', 'delivered', 'skipped'] as const;
export type DeliveryFilter = (typeof DELIVERY_FILTERS)[number];

export const LONGEST_SEARCH = 200;

const day = z.iso.date('Enter a date as YYYY-MM-DD.');

/** What the grid and the export both filter by. Days are in the workspace's time zone, and both ends count. */
export const submissionFilterSchema = z.object({
  search: z.string().trim().max(LONGEST_SEARCH, `Use at most ${LONGEST_SEARCH} characters.`).optional(),
  phase: z.enum(['partial', 'complete']).optional(),
  from: day.optional(),
  to: day.optional(),
  delivery: z.enum(DELIVERY_FILTERS).optional(),
  spam: z.stringbool().default(false),
});
export type SubmissionFilter = z.output<typeof submissionFilterSchema>;

/** What is wrong with `to`, which the API and the grid both say. */
export function lastDayProblem({ from, to }: Pick<SubmissionFilter, 'from' | 'to'>): string | undefined {
  return from && to && from > to ? 'The last day is before the first.' : undefined;
}

export const submissionsQuerySchema = submissionFilterSchema.extend(pageQuerySchema.shape);
export type SubmissionsQuery = z.output<typeof submissionsQuerySchema>;

export const exportQuerySchema = submissionFilterSchema.extend({
  times: z
    .enum(['local', 'iso'], 'Use local or iso.')
    .default('local')
    .describe(
      "Both are in the workspace's time zone. `iso` adds the offset, as in `2031-10-26T01:30:00+01:00`.",
    ),
});
export type ExportQuery = z.output<typeof exportQuerySchema>;

export const csvExportQuerySchema = exportQuerySchema.extend({
  separator: z
    .enum(['comma', 'semicolon'])
    .default('comma')
    .describe('Where decimals have a comma, Excel expects semicolons between cells.'),
});
export type CsvExportQuery = z.output<typeof csvExportQuerySchema>;

export const MOST_COUNTED = 10_000;

export const selectionSchema = retryFailedSchema;
export type SelectionRequest = z.output<typeof selectionSchema>;
