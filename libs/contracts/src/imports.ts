import { z } from 'zod';
import { timestampSchema } from './replies/common';
import { timeZoneSchema } from './sign-in';

export const IMPORT_LIMITS = {
  megabytes: 250,
  rows: 500_000,
  columns: 2000,
  rowMegabytes: 1,
  /** The start of a file, from which its columns are matched. */
  previewBytes: 256 * 1024,
  listedProblems: 100,
} as const;

/** What a column can be, besides `answers.KEY` and `utm.NAME`. */
export const COLUMN_ROLES = [
  'extra',
  'skip',
  'id',
  'createdAt',
  'submittedAt',
  'phase',
  'score',
  'outcome',
  'language',
  'otherAnswers',
  'otherUtm',
] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

const TARGETS = `\`answers.KEY\`, \`utm.NAME\`, \`attribution.NAME\`, ${COLUMN_ROLES.map((role) => `\`${role}\``).join(', ')}`;
const MAPPING_EXAMPLE = '{"2": "answers.email", "5": "skip"}';

const mappingSchema = z.string().transform((text, context) => {
  try {
    return z.record(z.string(), z.string()).parse(JSON.parse(text));
  } catch {
    context.addIssue({ code: 'custom', message: `Use a JSON object such as ${MAPPING_EXAMPLE}.` });
    return z.NEVER;
  }
});

const dateOrderSchema = z.enum(['dmy', 'mdy'], 'Use dmy for day first, or mdy for month first.');
export type DateOrder = z.infer<typeof dateOrderSchema>;

const decimalMarkSchema = z.enum(['point', 'comma'], 'Use point or comma.');
export type DecimalMark = z.infer<typeof decimalMarkSchema>;

export const importOptionsSchema = z.object({
  mapping: mappingSchema
    .optional()
    .describe(
      `Changes to the proposed mapping, as JSON such as \`${MAPPING_EXAMPLE}\`. A key is a column's number, from 1, or a heading that occurs once. A value is one of ${TARGETS}.`,
    ),
  timeZone: timeZoneSchema
    .optional()
    .describe("For times whose cell and heading name no zone. By default, the workspace's."),
  dateOrder: dateOrderSchema
    .optional()
    .describe('How to read `01/02/2024`. Needed when the dates in the file do not settle it.'),
  decimalMark: decimalMarkSchema
    .optional()
    .describe('How to read `1,250`. Needed when the numbers in the file do not settle it.'),
  charset: z
    .string()
    .max(40)
    .optional()
    .describe(
      'Of a file without a byte order mark, such as `windows-1252`. By default that of `Content-Type`, or else UTF-8.',
    ),
  unfitAnswers: z
    .enum(['refuse', 'keep'], 'Use refuse or keep.')
    .default('refuse')
    .describe(
      'For an answer that its field cannot hold: refuse the row, or keep the text as an undeclared answer.',
    ),
});
export type ImportOptions = z.output<typeof importOptionsSchema>;

export const importQuerySchema = importOptionsSchema.extend({
  dryRun: z.stringbool().default(false).describe('Gives the same reply, and stores nothing.'),
});
export type ImportQuery = z.output<typeof importQuerySchema>;

const importColumnSchema = z
  .object({
    number: z.number().describe('Its place in the file, from 1.'),
    heading: z.string(),
    target: z.string().describe(`One of ${TARGETS}.`),
    samples: z.array(z.string()).describe('A few of its first values, shortened.'),
  })
  .meta({ id: 'ImportColumn' });
export type ImportColumn = z.infer<typeof importColumnSchema>;

const readingShape = {
  columns: z.array(importColumnSchema),
  timeZone: z
    .string()
    .nullable()
    .describe('The zone in which times were read. Null when the file names the zone of every time.'),
  dateOrder: dateOrderSchema.nullable().describe('As given, or as the dates in the file settle it.'),
  notes: z.array(z.string()).describe('What becomes of the columns that fill no field, in words.'),
};

export const importPreviewSchema = z
  .object({
    ...readingShape,
    fields: z
      .array(
        z.object({
          key: z.string(),
          label: z.string(),
          takesSeveral: z.boolean().describe('Whether several columns can fill it.'),
        }),
      )
      .describe('The published fields, which a column can fill.'),
    ambiguousDate: z.string().nullable().describe('A date whose meaning depends on the date order.'),
    sampleTime: z
      .object({ text: z.string(), readAs: timestampSchema.nullable() })
      .nullable()
      .describe("One row's time as it is written, and as these options read it."),
  })
  .meta({ id: 'ImportPreview' });
export type ImportPreview = z.infer<typeof importPreviewSchema>;

const importProblemSchema = z
  .object({
    row: z.number().describe('As a spreadsheet numbers it, so the first under the headings is usually 2.'),
    column: z.string().nullable().describe('Its heading. Null for a problem of the whole row.'),
    reason: z.string(),
  })
  .meta({ id: 'ImportProblem' });
export type ImportProblem = z.infer<typeof importProblemSchema>;

export const importResultSchema = z
  .object({
    imported: z.number().describe('Rows that were stored, or that a dry run would store.'),
    duplicates: z.number().describe('Rows that the form already has.'),
    refused: z.number().describe('Rows that have a problem, and were left out.'),
    problems: z.array(importProblemSchema).describe(`The first ${IMPORT_LIMITS.listedProblems}.`),
    dryRun: z.boolean(),
    ...readingShape,
  })
  .meta({ id: 'ImportResult' });
export type ImportResult = z.infer<typeof importResultSchema>;

export interface ImportProgress {
  /** Rows dealt with so far. */
  done: number;
  /** Null while the file is first read through. */
  total: number | null;
}

/** One line of the reply to a request that accepts `application/x-ndjson`. */
export type ImportEvent =
  | { progress: ImportProgress }
  | { result: ImportResult }
  | { error: { status: number; detail: string; errors?: { field: string; message: string }[] } };
