import { z } from 'zod';
import { phaseSchema } from './answers';
import { pageSchema, timestampSchema } from './common';
import { submissionsPageSchema } from './submissions';

const searchHitSchema = z
  .object({
    id: z.string(),
    form: z.object({ id: z.string(), name: z.string() }),
    phase: phaseSchema,
    spam: z.boolean(),
    createdAt: timestampSchema,
    title: z.string().nullable().describe('The start of its first written answer.'),
    excerpt: z
      .object({ label: z.string().describe('The question, or what else the text is.'), text: z.string() })
      .describe('The text around one of the words that were searched for.'),
  })
  .meta({ id: 'SearchHit', description: 'A response that a search across forms has found.' });
export type SearchHit = z.infer<typeof searchHitSchema>;

export const searchPageSchema = z
  .object({ searchedTo: submissionsPageSchema.shape.searchedTo, ...pageSchema(searchHitSchema).shape })
  .meta({
    id: 'SearchPage',
    description:
      'Newest first. One request does bounded work, so a page may be short, even empty, and still have a cursor.',
  });
export type SearchPage = z.infer<typeof searchPageSchema>;
