import { z } from 'zod';

export const openingSchema = z
  .string()
  .max(200)
  .regex(/^[\w.-]*$/, 'Send it as it was given when the link was opened.')
  .nullish()
  .describe('Only for a response that was continued from a link: what opening that link gave.');
