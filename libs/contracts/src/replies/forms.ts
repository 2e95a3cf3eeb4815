import { z } from 'zod';
import { FORM_FILE, formFileSchema, IMPORT_NOTE_KINDS } from '../form-file';
import { fileLinksSchema, movedFromSchema, switchesSchema } from '../forms';
import { healthSchema } from './activity';
import { timestampSchema } from './common';
import { storedDefinitionSchema } from './form-definition';
import { recentResponsesSchema } from './insights';

export const formSummarySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    slug: z.string().nullable(),
    notificationEmail: z.string().nullable(),
    version: z
      .number()
      .nullable()
      .describe("The live version's number; null until the form is first published."),
    published: z.boolean(),
    unpublishedChanges: z
      .boolean()
      .describe('Whether its draft differs from the live version, or there is none.'),
    closed: z.boolean(),
    allowedOrigins: z.array(z.string()).describe('The sites whose pages may submit it; any, when empty.'),
    movedFrom: movedFromSchema,
    fileLinks: fileLinksSchema,
    ...switchesSchema.shape,
    restricted: z.boolean().describe('Whether only owners and named members can open it.'),
    managedFromCode: z.boolean().describe('Whether `waybill push` keeps it as a file says.'),
    lastSubmissionAt: timestampSchema.nullable(),
    recentResponses: recentResponsesSchema,
    destinationCount: z.number(),
    health: healthSchema.describe('The most pressing status among its destinations.'),
    failedCount: z.number(),
    mailNotSent: z
      .boolean()
      .describe(
        'It has an email destination that is on, but a running worker has no mail server and skips its mail.',
      ),
    createdAt: timestampSchema,
  })
  .meta({ id: 'FormSummary' });
export type FormSummary = z.infer<typeof formSummarySchema>;

export const formSchema = z
  .object({
    definition: storedDefinitionSchema.describe(
      'The live version, or the draft of a form that was never published.',
    ),
    ...formSummarySchema.shape,
  })
  .meta({ id: 'Form' });
export type Form = z.infer<typeof formSchema>;

export const importNoteSchema = z
  .object({
    kind: z
      .enum(IMPORT_NOTE_KINDS)
      .describe('With `logic`, a respondent may get other questions, another score or another ending.'),
    message: z.string(),
    about: z.array(z.string()).describe('The questions, endings or settings that it concerns.'),
  })
  .meta({ id: 'ImportNote' });
export type ImportNote = z.infer<typeof importNoteSchema>;

export const importedFormSchema = z
  .object({
    ...formSchema.shape,
    notes: z.array(importNoteSchema).describe('What was left out or changed. Empty for an exported file.'),
  })
  .meta({ id: 'ImportedForm' });
export type ImportedForm = z.infer<typeof importedFormSchema>;

export const draftSchema = z
  .object({
    definition: storedDefinitionSchema,
    editCount: z.number().describe('Goes up by one with each change.'),
    editedBy: z.string().nullable().describe('Null until somebody edits it.'),
    editedAt: timestampSchema,
    version: z
      .number()
      .nullable()
      .describe("The live version's number; null until the form is first published."),
    unpublishedChanges: z.boolean().describe('Whether it differs from the live version, or there is none.'),
  })
  .meta({ id: 'Draft' });
export type Draft = z.infer<typeof draftSchema>;

export const exportedFormSchema = z
  .object({
    format: z.literal(FORM_FILE.format),
    formatVersion: z.literal(FORM_FILE.formatVersion),
    name: z.string(),
    allowedOrigins: z.array(z.string()),
    movedFrom: movedFromSchema.unwrap().optional().describe('Absent unless the form has one.'),
    definition: storedDefinitionSchema,
  })
  .meta({
    id: 'FormFile',
    description: "A form's draft and settings. It names no person, destination or secret.",
  }) satisfies z.ZodType<z.output<typeof formFileSchema>>;
export type FormFile = z.infer<typeof exportedFormSchema>;
