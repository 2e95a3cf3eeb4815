import { DEFAULT_WORDING, type Phrase, type Translation } from '@waybill/domain';
import { z } from 'zod';

const text = z.string().optional();
const heading = { title: text, description: text };
const endingSchema = z.object({ title: text, message: text, redirectUrl: text });

const fieldSchema = z.object({
  label: text,
  description: text,
  placeholder: text,
  otherLabel: text,
  minLabel: text,
  maxLabel: text,
  patternMessage: text,
  options: z.record(z.string(), z.string()).optional().describe('Labels, by option value.'),
});

const phrases = Object.fromEntries(Object.keys(DEFAULT_WORDING).map((name) => [name, text]));

export const translationSchema = z.toZod<Translation>()(
  z
    .object({
      ...heading,
      steps: z.array(z.object(heading)).optional().describe("In the order of the form's steps."),
      fields: z.record(z.string(), fieldSchema).optional().describe('By field key.'),
      outcomes: z
        .record(z.string(), endingSchema)
        .optional()
        .describe("The outcomes' endings, by outcome id."),
      ending: endingSchema.optional(),
      theme: z.object({ logoAlt: text }).optional(),
      wording: z.object(phrases as Record<Phrase, typeof text>).optional(),
      direction: z.enum(['ltr', 'rtl']).optional().describe('Follows the language when absent.'),
    })
    .meta({
      id: 'Translation',
      description: "A form's texts in another language. Whatever it leaves out is shown in the form's own.",
    }),
);
