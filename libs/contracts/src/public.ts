import type { Phase } from '@waybill/domain';
import { z } from 'zod';
import { idSchema } from './common';
import { openingSchema } from './opening';

/** Not `z.record`, which would drop an answer named `__proto__` without a word. */
const answersSchema = z
  .unknown()
  .refine(
    (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
    'Must be an object of answers by field key.',
  )
  .meta({ type: 'object' }) as z.ZodType<Record<string, unknown>>;

export const submitSchema = z.object({
  sessionId: idSchema.describe(
    "A UUID that the client makes, and keeps for one respondent's partial and complete submissions.",
  ),
  phase: z.enum(['partial', 'complete'] satisfies Phase[]),
  answers: answersSchema.describe('By field key.'),
  formVersion: z
    .number()
    .int()
    .min(1)
    .max(1_000_000)
    .nullish()
    .describe('The version that the respondent saw; by default the latest.'),
  utm: z.record(z.string(), z.unknown()).nullish(),
  attribution: z
    .record(z.string(), z.unknown())
    .nullish()
    .describe(
      '`page`, `referrer`, `clickIds` and `hubspotutk`. What cannot be used is left out, and refuses nothing.',
    ),
  language: z.string().nullish().describe("The language that the respondent saw; by default the form's own."),
  proof: z.string().nullish().describe('A proof of work for this session, for a form that asks for one.'),
  opening: openingSchema,
  identity: z.string().nullish().describe("A JWT in which the team's backend says who is answering."),
  honeypot: z
    .string()
    .nullish()
    .describe(
      'What was entered in the input that people cannot see. Anything but blank sends the submission to Spam.',
    ),
});
export type SubmitRequest = z.output<typeof submitSchema>;

/** A link may repeat a parameter, which must not cost anyone the form. */
const wantedLanguage = z
  .union([z.string(), z.array(z.string())])
  .optional()
  .describe(
    "A language tag, or a list as in `Accept-Language`. Without a match that header decides, and then the form's own language.",
  );

export const publicFormQuerySchema = z.object({ language: wantedLanguage });
export type PublicFormQuery = z.output<typeof publicFormQuerySchema>;

export const uploadQuerySchema = z.object({
  field: z.string().max(200).describe("The file field's key."),
  formVersion: z.coerce.number().int().min(1).max(1_000_000).optional().describe('By default the latest.'),
  language: wantedLanguage,
});
export type UploadQuery = z.output<typeof uploadQuerySchema>;
