import { z } from 'zod';
import { retryFailedSchema } from './activity';
import { pageQuerySchema } from './common';

/** `pending` is queued or retrying. */
export const DELIVERY_FILTERS = ['failed', 'pending', 'delivered', 'skipped'] as const;
export type DeliveryFilter = (typeof DELIVERY_FILTERS)[number];

export const LONGEST_SEARCH = 200;

export const DEVICES = ['desktop', 'phone', 'tablet'] as const;
export type Device = (typeof DEVICES)[number];

/** Stands for a campaign or device that is not known. */
export const NOT_SET = '(none)';
/** The campaigns that came after a day had its fill of them. */
export const OTHER_CAMPAIGNS = '(other)';

const wanted = z
  .string()
  .min(1, 'Give a value, or leave the parameter out.')
  .max(2000, 'Use at most 2,000 characters.')
  .refine((text) => !text.includes('\0'), 'Leave out the NUL character.');
/** A blank would be coerced to 0. */
const bound = z.preprocess(
  (given) => (typeof given === 'string' && given.trim() ? Number(given) : given),
  z.number('Enter a number, such as 12.5.'),
);

const day = z.iso.date('Enter a date as YYYY-MM-DD.');

/** What the grid and the export both filter by. Days are in the workspace's time zone, and both ends count. */
export const submissionFilterSchema = z.object({
  search: z.string().trim().max(LONGEST_SEARCH, `Use at most ${LONGEST_SEARCH} characters.`).optional(),
  phase: z.enum(['partial', 'complete']).optional(),
  from: day.optional(),
  to: day.optional(),
  delivery: z.enum(DELIVERY_FILTERS).optional(),
  spam: z.stringbool().default(false),
  question: wanted
    .optional()
    .describe('The key of a choice, rating, number or consent, with `answer`, `other` or a range.'),
  answer: wanted.optional().describe("An option's value, a number, or `true` or `false` for a consent."),
  other: z.stringbool().optional().describe('The answer is none of the options.'),
  atLeast: bound.optional().describe('The answer is this number or more.'),
  below: bound.optional().describe('The answer is less than this number.'),
  outcome: wanted.optional().describe("An outcome's name."),
  campaign: wanted.optional().describe('A `utm_campaign`, or `(none)`.'),
  language: wanted.optional().describe('A language tag, as the form has it.'),
  device: z.enum([...DEVICES, NOT_SET], 'Use desktop, phone, tablet or (none).').optional(),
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
