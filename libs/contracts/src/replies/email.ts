import { DELIVERY_STATES } from '@waybill/domain';
import { z } from 'zod';
import type { EmailConfig } from '../email';

export const storedEmailConfigSchema = z.toZod<EmailConfig>()(
  z.union([
    z.object({
      subject: z.string(),
      body: z.string(),
      type: z.literal('confirmation'),
      toField: z.string().describe('The key of the email field whose answer gets the mail.'),
      replyTo: z.string().nullable(),
    }),
    z.object({
      subject: z.string(),
      body: z.string(),
      type: z.literal('notice'),
      to: z.array(z.string()),
      replyToField: z.string().nullable().describe('The key of the email field whose answer replies go to.'),
    }),
  ]),
);

export const recipientResultSchema = z
  .object({
    address: z.string(),
    status: z
      .enum(DELIVERY_STATES)
      .describe(
        "`delivered` once the mail server has taken their mail; until then, the delivery's own status.",
      ),
    error: z.string().nullable().describe('Why the latest attempt did not reach them.'),
  })
  .meta({ id: 'RecipientResult', description: 'What became of a notice for one of its recipients.' });
export type RecipientResult = z.infer<typeof recipientResultSchema>;
