import { z } from 'zod';
import { allowedOriginsSchema } from './allowed-origins';
import { emailSchema, nameSchema } from './common';
import { formDefinitionSchema } from './form-definition';

const notificationEmail = z.preprocess(
  (typed) => (typeof typed === 'string' && !typed.trim() ? null : typed),
  emailSchema.nullable(),
);

export const createFormSchema = formDefinitionSchema.safeExtend({
  name: nameSchema(),
  notificationEmail: notificationEmail
    .optional()
    .describe("Where alerts go. Null or blank means the workspace's owner."),
  allowedOrigins: allowedOriginsSchema.optional(),
  published: z.boolean().default(true),
});
export type CreateFormRequest = z.output<typeof createFormSchema>;

export const updateFormSchema = z
  .object({
    name: nameSchema(),
    notificationEmail,
    allowedOrigins: allowedOriginsSchema,
    closed: z.boolean(),
  })
  .partial();
export type UpdateFormRequest = z.output<typeof updateFormSchema>;

export const duplicateFormSchema = z
  .object({
    name: nameSchema().optional(),
    withDestinations: z
      .boolean()
      .optional()
      .describe('Also copies its destinations, with their secrets. By default it does not.'),
  })
  .default({});
export type DuplicateFormRequest = z.output<typeof duplicateFormSchema>;
