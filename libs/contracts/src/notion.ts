import { z } from 'zod';

const NO_DATABASE = 'Choose a database.';
/** The ID ends a link's path. The one in its query is a view's. */
const TRAILING_ID = /([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})\/?$/;

/** The ID of a data source or database, from itself or from its link. */
export const notionIdSchema = z
  .string(NO_DATABASE)
  .trim()
  .min(1, NO_DATABASE)
  .max(2000)
  .transform((typed) =>
    TRAILING_ID.exec(typed.toLowerCase().replace(/[?#].*/s, ''))
      ?.slice(1)
      .join('-'),
  )
  .pipe(z.string('Give the link to the database, or its ID, rather than its name.'));

const NO_PROPERTY = 'Choose a property.';
const pairs = z.record(z.string(), z.string(NO_PROPERTY).trim().min(1, NO_PROPERTY));

/** What is left out is kept; for a new database, it is suggested. */
export const notionConfigSchema = z.object({
  dataSourceId: notionIdSchema,
  titleField: z.string().nullable().optional(),
  fields: pairs.optional(),
  details: pairs.optional(),
  pageContent: z.boolean().optional(),
});
export type NotionConfigRequest = z.output<typeof notionConfigSchema>;
