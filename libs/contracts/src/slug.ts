import { z } from 'zod';
import { idSchema } from './common';

export const LONGEST_SLUG = 64;

export const slugSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(LONGEST_SLUG, { error: `Use at most ${LONGEST_SLUG} characters.`, abort: true })
  .regex(/^[a-z\d]+(?:-[a-z\d]+)*$/, 'Use the letters a to z, digits and single hyphens, like demo-request.')
  .refine(
    (slug) => !idSchema.safeParse(slug).success,
    "This looks like a form's ID. Use words, like demo-request.",
  )
  .describe('Stands for its id in public addresses, and names it for `waybill push`.');
