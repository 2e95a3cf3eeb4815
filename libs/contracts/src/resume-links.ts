import { FORM_LIMITS } from '@waybill/domain';
import { z } from 'zod';
import { idSchema } from './common';
import { openingSchema } from './opening';
import { submitSchema } from './public';

/** A field's key, or one that is made from it. */
const key = z.string().max(2 * FORM_LIMITS.keyLength);
const stepIndex = z.int().min(0).max(FORM_LIMITS.steps);

const fileSchema = z.object({
  id: idSchema,
  name: z.string(),
  size: z.number(),
  type: z.string(),
  url: z.string(),
});

/** Where a respondent stands in a form. None of it is checked against the form until it is submitted. */
export const placeInFormSchema = z.object({
  stepIndex: stepIndex.describe('From 0.'),
  values: z
    .record(key, z.union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.array(fileSchema)]))
    .describe('By field key, as typed.'),
  unsentFiles: z
    .record(
      key,
      z.array(z.object({ name: z.string(), problem: z.string(), status: z.enum(['failed', 'leftOut']) })),
    )
    .optional(),
  reached: z.array(stepIndex).max(FORM_LIMITS.steps).optional().describe('The steps that have been counted.'),
});

export const askForLinkSchema = submitSchema
  .pick({
    sessionId: true,
    formVersion: true,
    utm: true,
    attribution: true,
    language: true,
    proof: true,
    identity: true,
    honeypot: true,
  })
  .extend({
    email: z.string().max(1000).describe('Where the link is mailed.'),
    progress: placeInFormSchema,
    opening: openingSchema,
    page: z
      .string()
      .max(2048)
      .nullish()
      .describe(
        "The page to continue on. Unless it is on one of the form's allowed origins, the hosted page is used.",
      ),
  });
export type AskForLinkRequest = z.output<typeof askForLinkSchema>;

export const openLinkSchema = z.object({
  token: z.string().max(500).describe('What follows `#continue=` in the link.'),
  identity: submitSchema.shape.identity,
});
export type OpenLinkRequest = z.output<typeof openLinkSchema>;
