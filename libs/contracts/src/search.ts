import { z } from 'zod';
import { pageQuerySchema } from './common';
import { submissionFilterSchema } from './submissions';

export const searchQuerySchema = z.object({
  search: submissionFilterSchema.shape.search.describe(
    'Words that a response must all have, or its id, link or delivery key. Without it, every response is listed.',
  ),
  ...pageQuerySchema.shape,
});
export type SearchQuery = z.output<typeof searchQuerySchema>;
