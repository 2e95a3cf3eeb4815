import type { Respondent } from '@waybill/domain';
import { z } from 'zod';
import { timestampSchema } from './common';

export const respondentSchema = z.toZod<Respondent>()(
  z
    .object({
      id: z.string().describe("The token's `sub`."),
      email: z.string().optional(),
      name: z.string().optional(),
      traits: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
    })
    .meta({
      id: 'Respondent',
      description: 'Who answered, from a verified identity token. Only a signed response has one.',
    }),
);

export const identityKeySchema = z
  .object({
    id: z.string(),
    name: z.string().nullable(),
    lastFour: z.string(),
    createdAt: timestampSchema,
    lastUsedAt: timestampSchema.nullable().describe('When it last verified a token, to the minute.'),
    damaged: z.literal(true).optional().describe('Its secret cannot be read, and must be added again.'),
  })
  .meta({ id: 'IdentityKey' });
export type IdentityKey = z.infer<typeof identityKeySchema>;

export const createdIdentityKeySchema = z
  .object({ secret: z.string(), ...identityKeySchema.shape })
  .meta({ id: 'CreatedIdentityKey', description: 'The secret is shown here and never again.' });
export type CreatedIdentityKey = z.infer<typeof createdIdentityKeySchema>;
