import { z } from 'zod';
import { draftDefinitionSchema } from './form-definition';

const editCount = z.number('Send the editCount of the draft you last read.').int().min(0);

export const saveDraftSchema = z.object({
  definition: draftDefinitionSchema,
  editCount: editCount.describe('That of the draft which the caller last read.'),
});
export type SaveDraftRequest = z.output<typeof saveDraftSchema>;

export const seenDraftSchema = z
  .object({
    editCount: editCount
      .optional()
      .describe('That of the draft which the caller last read. Without it, the draft is taken as it is.'),
  })
  .default({});
export type SeenDraft = z.output<typeof seenDraftSchema>;
