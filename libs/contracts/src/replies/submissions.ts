import { DELIVERY_STATES } from '@waybill/domain';
import { z } from 'zod';
import { DESTINATION_KINDS } from '../kinds';
import { deliveryRowSchema, notQueuedSchema } from './activity';
import { phaseSchema, storedAnswersSchema } from './answers';
import { attributionSchema, responseLanguageSchema } from './attribution';
import { responseBookingSchema } from './bookings';
import { pageSchema, timestampSchema } from './common';
import { respondentSchema } from './identity';
import { spamReasonSchema } from './public';

const destinationStatusSchema = z
  .object({ destinationId: z.string(), status: z.enum(DELIVERY_STATES) })
  .meta({ id: 'DestinationStatus', description: 'Where a response stands with one destination.' });
export type DestinationStatus = z.infer<typeof destinationStatusSchema>;

const submissionSchema = z
  .object({
    id: z.string(),
    phase: phaseSchema,
    answers: storedAnswersSchema,
    optionLabels: z
      .record(z.string(), z.string())
      .describe(
        'For each answered choice field, the chosen options as that version of the form worded them.',
      ),
    utm: z.record(z.string(), z.string()),
    respondent: respondentSchema.optional(),
    language: responseLanguageSchema.optional(),
    attribution: attributionSchema.optional(),
    score: z.number(),
    outcome: z.string().nullable(),
    formVersion: z.number(),
    createdAt: timestampSchema.describe(
      'When its first request arrived. Lists are ordered and filtered by this.',
    ),
    submittedAt: timestampSchema.describe('When its present answers arrived.'),
    destinations: z.array(destinationStatusSchema).describe('Only destinations that it was queued for.'),
  })
  .meta({ id: 'Submission' });
export type Submission = z.infer<typeof submissionSchema>;

export const submissionsPageSchema = z
  .object({
    searchedTo: timestampSchema
      .nullable()
      .describe('Set when the work ran out before the page was full: how far back the request looked.'),
    ...pageSchema(submissionSchema).shape,
  })
  .meta({
    id: 'SubmissionsPage',
    description:
      'Newest first. One request does bounded work, so a page may be short, even empty, and still have a cursor.',
  });
export type SubmissionsPage = z.infer<typeof submissionsPageSchema>;

const answerColumnSchema = z
  .object({
    key: z.string(),
    label: z.string().describe('The latest label; the key itself for an answer that no version declares.'),
  })
  .meta({ id: 'AnswerColumn' });
export type AnswerColumn = z.infer<typeof answerColumnSchema>;

const destinationNameSchema = z
  .object({ id: z.string(), kind: z.enum(DESTINATION_KINDS), label: z.string(), enabled: z.boolean() })
  .meta({ id: 'DestinationName' });
export type DestinationName = z.infer<typeof destinationNameSchema>;

export const submissionsOverviewSchema = z
  .object({
    count: z.number().describe('Both counts stop at 10,001.'),
    spamCount: z.number(),
    columns: z.array(answerColumnSchema),
    scored: z.boolean().describe('Whether any version gives points or has outcomes.'),
    signed: z.boolean().describe('Whether any response has a verified respondent.'),
    traits: z.array(z.string()).describe("The names of the latest respondents' traits."),
    destinations: z.array(destinationNameSchema),
  })
  .meta({ id: 'SubmissionsOverview', description: 'What the grid needs beside its rows.' });
export type SubmissionsOverview = z.infer<typeof submissionsOverviewSchema>;

const answerLineSchema = z
  .object({
    text: z.string().nullable().describe('Null when the question was left unanswered.'),
    declared: z.boolean(),
    ...answerColumnSchema.shape,
  })
  .meta({ id: 'AnswerLine' });
export type AnswerLine = z.infer<typeof answerLineSchema>;

export const submissionDetailSchema = z
  .object({
    formId: z.string(),
    spam: z.boolean(),
    spamReason: spamReasonSchema.nullable(),
    honeypot: z
      .string()
      .nullable()
      .describe('What was entered in the input that people cannot see. It is never delivered or exported.'),
    importedAt: timestampSchema.nullable().describe('When it was imported from a file, if it was.'),
    lines: z
      .array(answerLineSchema)
      .describe(
        'The questions of the version answered, in its order and words, then the undeclared answers.',
      ),
    booking: responseBookingSchema.nullable(),
    deliveries: z.array(deliveryRowSchema).describe('Oldest first; the latest 200 at most.'),
    notQueued: z
      .array(notQueuedSchema)
      .describe('The destinations whose condition or trigger left it out. Empty while it is in Spam.'),
    changedAfterDelivery: z
      .array(z.string())
      .describe('The destinations whose latest copy has other answers than these.'),
    ...submissionSchema.shape,
  })
  .meta({ id: 'SubmissionDetail' });
export type SubmissionDetail = z.infer<typeof submissionDetailSchema>;

export const selectionResultSchema = z
  .object({ count: z.number().describe('Responses deleted, or taken out of Spam.') })
  .meta({ id: 'SelectionResult' });
export type SelectionResult = z.infer<typeof selectionResultSchema>;
