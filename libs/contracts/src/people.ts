import { IDENTITY_LIMITS } from '@waybill/domain';
import { z } from 'zod';
import { idSchema, pageQuerySchema } from './common';

export const PERSON_IDENTIFIERS = ['email', 'phone', 'respondentId'] as const;
export type PersonIdentifier = (typeof PERSON_IDENTIFIERS)[number];

/** Of the responses that only mention a person, a reply lists this many. */
export const MOST_MENTIONS = 100;

const typed = z.string().max(400, 'Use at most 400 characters.').nullish();

const identifiers = {
  email: typed.describe('An address in any case, also as `Ada <ada@example.com>` or `mailto:…`.'),
  phone: typed.describe('A number as people write it, best with its country code.'),
  respondentId: z
    .union([z.string().max(2 * IDENTITY_LIMITS.id), z.int()], 'Give the id as text.')
    .nullish()
    .describe('The `sub` of a signed identity, with its case.'),
};

export const personSearchSchema = z.strictObject({
  ...identifiers,
  limit: z.int().min(1).max(200).optional().describe('As in the query, over which it wins.'),
  cursor: pageQuerySchema.shape.cursor.nullable(),
});
export type PersonSearchRequest = z.output<typeof personSearchSchema>;

export const personExportSchema = z.strictObject({
  ...identifiers,
  except: z
    .array(idSchema)
    .max(1000)
    .default([])
    .describe("Responses that the search finds, but that are someone else's."),
});
export type PersonExportRequest = z.output<typeof personExportSchema>;

export const personErasureSchema = personExportSchema.extend({
  expected: z
    .int()
    .min(0)
    .optional()
    .describe('How many responses are to be erased. If there are more or fewer by now, none is.'),
});
export type PersonErasureRequest = z.output<typeof personErasureSchema>;

export type PersonRequest = Pick<PersonSearchRequest, PersonIdentifier>;
