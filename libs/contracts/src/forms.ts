import { FILE_LINKS, FORM_BACKENDS, type Switches } from '@waybill/domain';
import { z } from 'zod';
import { allowedOriginsSchema } from './allowed-origins';
import { blankAsNull, emailSchema, nameSchema, pageQuerySchema } from './common';
import { formDefinitionSchema } from './form-definition';
import { slugSchema } from './slug';

const notificationEmail = blankAsNull(emailSchema);
const slug = blankAsNull(slugSchema);

export const formsQuerySchema = pageQuerySchema.extend({
  slug: slugSchema.optional().describe('Only the form that has this slug now.'),
});
export type FormsQuery = z.output<typeof formsQuerySchema>;

export const movedFromSchema = z
  .enum(FORM_BACKENDS)
  .nullable()
  .describe('The backend whose control fields, spam trap and replies its plain posts use.');

export const fileLinksSchema = z
  .enum(FILE_LINKS)
  .describe(
    "Who may open the links to its files: the workspace's members and `read` tokens, or anyone who holds one.",
  );

export const switchesSchema = z.object({
  requireIdentity: z.boolean().describe('Whether it refuses a submission that has no signed identity.'),
  onePerRespondent: z.boolean().describe('Whether it refuses a second response from a signed respondent.'),
  countVisits: z.boolean().describe('Whether views, starts and steps are counted for its insights.'),
  continueLater: z.boolean().describe('Whether a respondent can be mailed a link that resumes it.'),
  proofOfWork: z.boolean().describe('Whether a response without a proof of work goes to Spam.'),
} satisfies Record<keyof Switches, z.ZodType>);

export const createFormSchema = formDefinitionSchema.safeExtend({
  name: nameSchema(),
  slug: slug.optional(),
  notificationEmail: notificationEmail
    .optional()
    .describe("Where alerts go. Null or blank means the workspace's owner."),
  allowedOrigins: allowedOriginsSchema.optional(),
  movedFrom: movedFromSchema.optional(),
  fileLinks: fileLinksSchema.optional(),
  ...switchesSchema.partial().shape,
  published: z.boolean().default(true),
});
export type CreateFormRequest = z.output<typeof createFormSchema>;

export const updateFormSchema = z
  .object({
    name: nameSchema(),
    slug,
    notificationEmail,
    allowedOrigins: allowedOriginsSchema,
    movedFrom: movedFromSchema,
    fileLinks: fileLinksSchema,
    ...switchesSchema.shape,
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
