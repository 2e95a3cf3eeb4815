import { z } from 'zod';
import { endingSchema, publicDefinitionSchema } from './form-definition';
import { fieldProblemSchema } from './problems';

export const publicFormSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    version: z.number(),
    ...publicDefinitionSchema.shape,
    requireIdentity: z
      .literal(true)
      .optional()
      .describe('Only for a form that takes no submission without a signed identity.'),
    onePerRespondent: z
      .literal(true)
      .optional()
      .describe('Only for a form that takes one response from each signed respondent.'),
    countVisits: z.literal(true).optional().describe('Only for a form whose visits are counted.'),
    languages: z
      .array(z.object({ tag: z.string(), name: z.string().describe('In that language itself.') }))
      .optional()
      .describe('Only for a form with translations: all its languages, its own first.'),
    phrases: z
      .record(z.string(), z.string())
      .optional()
      .describe('What is said about an answer where `wording` has no other words.'),
    features: z
      .array(z.string())
      .optional()
      .describe('What the widget and the SDK load more code for. Absent for a plain form.'),
  })
  .meta({ id: 'PublicForm' });
export type PublicForm = z.infer<typeof publicFormSchema>;

export const submitResultSchema = z
  .object({
    submissionId: z.string(),
    ending: endingSchema.optional().describe('Only for a complete submission.'),
    bookingToken: z
      .string()
      .optional()
      .describe('Only where the ending has a scheduler: what a booking is reported with.'),
    proofWanted: z
      .string()
      .optional()
      .describe(
        'Only for a submission that is in Spam for want of a proof of work: the challenge. Sending it again with a proof lifts it.',
      ),
    refusedFiles: z
      .array(fieldProblemSchema)
      .optional()
      .describe("Only for a script's plain post that was stored without some of its files: each, and why."),
    ok: z.literal(true).optional().describe('Only for a plain post to a form that was moved from Formspree.'),
    next: z.string().optional().describe('With `ok`: the address to which a browser would have been sent.'),
    success: z
      .union([z.literal(true), z.literal('true')])
      .optional()
      .describe('Only for a plain post to a form that was moved from Web3Forms or, as a string, FormSubmit.'),
    message: z.string().optional().describe("With `success`: the ending's message, or else its title."),
    body: z
      .object({ data: z.record(z.string(), z.unknown()), message: z.string() })
      .optional()
      .describe('Only for a form that was moved from Web3Forms: the answers as posted, and `message`.'),
  })
  .meta({ id: 'SubmitResult' });
export type SubmitResult = z.infer<typeof submitResultSchema>;

export const spamReasonSchema = z.enum(['honeypot', 'origin', 'proof']).meta({
  id: 'SpamReason',
  description:
    'Why a submission was put in Spam: it filled the honeypot, came from a site that the form does not allow, or lacked the proof of work that the form asks for.',
});
export type SpamReason = z.infer<typeof spamReasonSchema>;
