import { z } from 'zod';

export const uploadedImageSchema = z
  .object({
    name: z
      .string()
      .describe("For a theme's `logo`, `cover` or `pageImage`. The same bytes always get the same name."),
    url: z.string().describe('Where anyone can read it.'),
  })
  .meta({ id: 'UploadedImage' });
export type UploadedImage = z.infer<typeof uploadedImageSchema>;
