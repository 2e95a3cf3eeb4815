import { z } from 'zod';
import { timestampSchema } from './common';

export const pushResultSchema = z
  .object({
    slug: z.string(),
    formId: z.string().nullable().describe('Null in a dry run for a form that does not exist yet.'),
    url: z.string().describe('The address of its hosted page.'),
    version: z.number().describe("The live version's number once the file has been pushed."),
    changes: z.array(z.string()).describe('What the push changes, a line each. They hold no secret.'),
    extra: z
      .array(z.object({ name: z.string(), undelivered: z.number() }))
      .describe('Destinations that the file does not have, and that are kept.'),
    obstacles: z.array(z.string()).describe('In a dry run, why this push would be refused.'),
    notes: z.array(z.string()),
    secrets: z
      .array(z.object({ destination: z.string(), secret: z.string() }))
      .describe('Signing secrets that were made for new webhooks. They are shown only here.'),
  })
  .meta({ id: 'PushResult' });
export type PushResult = z.infer<typeof pushResultSchema>;

export const pulledFormSchema = z
  .object({
    file: z.record(z.string(), z.unknown()).describe('A file for a push, with variables for its secrets.'),
    notes: z.array(z.string()),
  })
  .meta({ id: 'PulledForm' });
export type PulledForm = z.infer<typeof pulledFormSchema>;

export const pushStatusSchema = z
  .object({
    lastPush: z
      .object({
        slug: z.string().describe('The slug in its file.'),
        pushedBy: z.string(),
        pushedAt: timestampSchema,
      })
      .nullable()
      .describe('Null unless the form is managed from code.'),
    edits: z.array(z.string()).describe('What has been changed in other ways since, a sentence each.'),
  })
  .meta({ id: 'PushStatus' });
export type PushStatus = z.infer<typeof pushStatusSchema>;
