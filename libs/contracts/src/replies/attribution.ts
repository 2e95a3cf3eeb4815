import { CLICK_IDS, type Attribution } from '@waybill/domain';
import { z } from 'zod';

export const attributionSchema = z.toZod<Attribution>()(
  z
    .object({
      page: z.string().optional().describe('The page with the form, without its query string or fragment.'),
      referrer: z.string().optional().describe('The page that led there, likewise.'),
      clickIds: z
        .record(z.string(), z.string())
        .optional()
        .describe(`Ad click IDs, by their URL parameter: ${CLICK_IDS.join(', ')}.`),
      hubspotutk: z.string().optional().describe("HubSpot's visitor cookie, where the page allowed it."),
    })
    .meta({
      id: 'Attribution',
      description: "Where a response came from, as the respondent's browser said.",
    }),
);

export const responseLanguageSchema = z
  .string()
  .describe('The language that the respondent saw. Only a form with translations records it.');
