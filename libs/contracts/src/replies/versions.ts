import { CHANGE_KINDS, MOST_CHANGES, type DefinitionChange } from '@waybill/domain';
import { z } from 'zod';
import { timestampSchema } from './common';
import { storedDefinitionSchema } from './form-definition';

export const versionSummarySchema = z
  .object({
    number: z.number(),
    publishedAt: timestampSchema,
    publishedBy: z
      .string()
      .nullable()
      .describe(
        "The publisher's name at the time. Null for the sample form, and for a version from release 0.1.0.",
      ),
    live: z.boolean().describe('Whether it is the one that respondents get.'),
  })
  .meta({ id: 'VersionSummary' });
export type VersionSummary = z.infer<typeof versionSummarySchema>;

export const versionSchema = z
  .object({ ...versionSummarySchema.shape, definition: storedDefinitionSchema })
  .meta({ id: 'Version' });
export type Version = z.infer<typeof versionSchema>;

const definitionChangeSchema = z.toZod<DefinitionChange>()(
  z
    .object({
      kind: z.enum(CHANGE_KINDS).describe('`more` stands for changes that are left out of a long list.'),
      subject: z.string().describe('What it concerns, such as a question or a step.'),
      part: z
        .string()
        .optional()
        .describe('The setting or option; absent when it concerns the whole subject.'),
      before: z.string().optional().describe('A value or a place; absent where there was none.'),
      after: z.string().optional(),
    })
    .meta({ id: 'DefinitionChange' }),
);

export const versionChangesSchema = z
  .object({
    changes: z
      .array(definitionChangeSchema)
      .describe(
        `Up to ${MOST_CHANGES}, in words for people, which may change. Empty when the two mean the same.`,
      ),
  })
  .meta({ id: 'VersionChanges' });
export type VersionChanges = z.infer<typeof versionChangesSchema>;
