import { z } from 'zod';
import type { NotionMapping, NotionProperty } from '../notion-mapping';
import { choiceSchema } from './connections';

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
    details: z.record(z.string(), z.string()).describe('Property IDs, by the keys of `NOTION_DETAILS`.'),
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
