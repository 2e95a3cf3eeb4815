import { FIELD_TYPES } from '@waybill/domain';
import { z } from 'zod';
import { placeInFormSchema } from '../resume-links';

export const linkReceiptSchema = z
  .object({
    status: z
      .enum(['queued', 'proof_wanted'])
      .describe('With `proof_wanted` nothing was saved. Ask again with a proof for `challenge`.'),
    id: z.string().optional().describe('For asking what became of the mail. It opens nothing.'),
    challenge: z.string().optional(),
  })
  .meta({ id: 'LinkReceipt' });
export type LinkReceipt = z.infer<typeof linkReceiptSchema>;

export const linkMailSchema = z
  .object({
    status: z
      .enum(['queued', 'retrying', 'sent', 'failed'])
      .describe('`sent` means that the mail server has taken it.'),
  })
  .meta({ id: 'LinkMail' });
export type LinkMail = z.infer<typeof linkMailSchema>;

const savedProgressSchema = z.object({
  ...placeInFormSchema.shape,
  sessionId: z.string(),
  opening: z.string().describe('New each time. Send it with every submission from this device.'),
  formVersion: z.number(),
  language: z.string().optional(),
  questions: z
    .array(z.object({ key: z.string(), type: z.enum(FIELD_TYPES), label: z.string() }))
    .describe('Those of that version.'),
  utm: z.record(z.string(), z.string()),
  attribution: z
    .object({
      page: z.string().optional(),
      referrer: z.string().optional(),
      clickIds: z.record(z.string(), z.string()).optional(),
      hubspotutk: z.string().optional(),
    })
    .optional(),
  proof: z.string().optional().describe("The session's proof of work."),
});
export type SavedProgress = z.infer<typeof savedProgressSchema>;

export const openedLinkSchema = z
  .object({
    status: z
      .enum(['open', 'sign_in', 'completed', 'expired', 'turned_off', 'unknown'])
      .describe(
        '`sign_in` asks for the identity of the person who saved it. `unknown` includes a deleted response.',
      ),
    page: z.string().optional().describe('The page on an allowed origin where it was saved.'),
    saved: savedProgressSchema.optional().describe('Only when it is `open`.'),
  })
  .meta({ id: 'OpenedLink' });
export type OpenedLink = z.infer<typeof openedLinkSchema>;
