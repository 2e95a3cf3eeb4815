import { z } from 'zod';
import { choiceSchema } from '../replies/connections';
import type { NotionMapping, NotionProperty } from './notion-mapping';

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

export const notionPropertySchema = z.toZod<NotionProperty>()(
  z
    .object({
      type: z
        .string()
        .describe("As Notion's API names it; perhaps one that cannot be written, such as `formula`."),
      options: z.array(z.string()),
      ...choiceSchema.shape,
    })
    .meta({ id: 'NotionProperty', description: 'An item of the `properties` choices.' }),
);

const notionMappingSchema = z.toZod<NotionMapping>()(
  z.object({
    titleField: z.string().nullable().describe('The key of the question whose answer names the page.'),
    fields: z.record(z.string(), z.string()).describe('Property IDs, by question key.'),
    details: z
      .record(z.string(), z.string())
      .describe(
        'Property IDs, by the keys of `NOTION_DETAILS`, and by `respondent.id`, `.email`, `.name` or `.traits.NAME`.',
      ),
  }),
);

export const storedNotionConfigSchema = z
  .object({
    dataSourceId: z.string().nullable(),
    pageContent: z.boolean().describe("Whether the page's body lists the answers that no property holds."),
    // These three are read from Notion when the destination is saved.
    databaseName: z.string().nullable(),
    keyPropertyId: z.string().nullable(),
    properties: z
      .record(z.string(), notionPropertySchema)
      .describe(
        'The mapped properties by ID, to name one that is gone and to warn in the builder. Only a Status keeps its options.',
      ),
    ...notionMappingSchema.shape,
  })
  .meta({ id: 'NotionConfig' });
export type NotionConfig = z.infer<typeof storedNotionConfigSchema>;
