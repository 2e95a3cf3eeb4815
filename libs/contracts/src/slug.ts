import { z } from 'zod';

export const slugSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(64)
  .regex(/^[a-z\d]+(?:-[a-z\d]+)*$/, 'Use letters, digits and single hyphens, like demo-request.')
  .describe('Stands for its id in public addresses, and names it for `waybill push`.');
