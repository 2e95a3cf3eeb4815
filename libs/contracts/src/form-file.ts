import { FORM_BACKENDS } from '@waybill/domain';
import { z } from 'zod';
import { allowedOriginsSchema } from './allowed-origins';
import { nameSchema } from './common';
import { draftDefinitionSchema } from './form-definition';
import { switchesSchema, updateFormSchema } from './forms';

export const FORM_FILE = { format: 'waybill-form', formatVersion: 1 } as const;

/** It takes an unfinished draft, so that whatever was exported can be imported. */
export const formFileSchema = z.object({
  format: z.literal(FORM_FILE.format),
  formatVersion: z.literal(FORM_FILE.formatVersion, `Must be the number ${FORM_FILE.formatVersion}.`),
  name: nameSchema(),
  allowedOrigins: allowedOriginsSchema.default([]),
  movedFrom: z.enum(FORM_BACKENDS).nullish(),
  definition: draftDefinitionSchema,
});

/** With the settings that a file for `waybill push` may have too. */
export const fullFormFileSchema = formFileSchema.extend({
  ...updateFormSchema.pick({ notificationEmail: true, fileLinks: true }).shape,
  ...switchesSchema.partial().shape,
});

/** For the API's reference. The import reads much more of a Typeform, and reports what it does not use. */
export const importedFileSchema = z.union([
  fullFormFileSchema.extend({
    slug: z.string().optional().describe('Left out, with a note.'),
    destinations: z.array(z.unknown()).optional().describe('Left out, with a note.'),
  }),
  z
    .looseObject({ title: z.string().optional(), fields: z.array(z.looseObject({ type: z.string() })) })
    .describe("A form as Typeform's Create API gives it."),
]);

/** Most pressing first. */
export const IMPORT_NOTE_KINDS = ['logic', 'left_out', 'changed'] as const;
