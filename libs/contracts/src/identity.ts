import { z } from 'zod';
import { nameSchema } from './common';

export const MOST_IDENTITY_KEYS = 5;

/** RFC 7518 asks for a key as long as the hash. */
export const SHORTEST_IDENTITY_KEY = 32;

export const createIdentityKeySchema = z
  .object({
    name: nameSchema(100).nullish(),
    secret: z
      .string()
      .trim()
      .min(SHORTEST_IDENTITY_KEY, `Use at least ${SHORTEST_IDENTITY_KEY} characters, or have a key made.`)
      .max(500, 'Use at most 500 characters.')
      .optional()
      .describe('A key that your backend already has. Without it, one is made.'),
  })
  .default({});
export type CreateIdentityKeyRequest = z.output<typeof createIdentityKeySchema>;

export const removeIdentityKeyQuerySchema = z.object({
  force: z
    .stringbool()
    .optional()
    .describe(
      'Removes even the last key while forms require an identity. They then refuse every submission.',
    ),
});
export type RemoveIdentityKeyQuery = z.output<typeof removeIdentityKeyQuerySchema>;
