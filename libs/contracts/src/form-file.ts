import { z } from 'zod';
import { allowedOriginsSchema } from './allowed-origins';
import { nameSchema } from './common';
import { draftDefinitionSchema } from './form-definition';

export const FORM_FILE = { format: 'waybill-form', formatVersion: 1 } as const;

/** It takes an unfinished draft, so that whatever was exported can be imported. */
export const formFileSchema = z.object({
  format: z.literal(FORM_FILE.format),
  formatVersion: z.literal(FORM_FILE.formatVersion, `Must be the number ${FORM_FILE.formatVersion}.`),
  name: nameSchema(),
  allowedOrigins: allowedOriginsSchema.default([]),
  definition: draftDefinitionSchema,
});
