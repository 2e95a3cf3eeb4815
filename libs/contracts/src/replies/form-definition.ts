import {
  DEFAULT_WORDING,
  FIELD_TYPES,
  SCHEDULER_NAMES,
  type Appearance,
  type Ending,
  type Field,
  type FormDefinition,
  type Phrase,
  type PublicDefinition,
} from '@waybill/domain';
import { z } from 'zod';
import { storedConditionSchema } from './conditions';
import { themeSchema } from './theme';
import { translationSchema } from './translations';

const heading = { title: z.string().optional(), description: z.string().optional() };
const logic = { showIf: storedConditionSchema.optional(), hideIf: storedConditionSchema.optional() };

const choiceOptionSchema = z
  .object({
    value: z.string().describe('What is stored and delivered; it stays when the label changes.'),
    label: z.string(),
    points: z.number().optional(),
  })
  .meta({ id: 'ChoiceOption' });

const pointsRangeSchema = z
  .object({ min: z.number().optional(), max: z.number().optional(), points: z.number() })
  .meta({ id: 'PointsRange', description: 'Both ends are included.' });

const fieldSchema = z.toZod<Field>()(
  z
    .object({
      key: z.string(),
      type: z.enum(FIELD_TYPES),
      label: z.string().describe("The question, or a text block's text."),
      required: z.boolean().optional(),
      description: z.string().optional(),
      placeholder: z.string().optional(),
      autocomplete: z.string().optional().describe('An HTML autofill token, such as `given-name`.'),
      options: z.array(choiceOptionSchema).optional(),
      min: z
        .number()
        .optional()
        .describe("Bounds of a number, of a rating's scale, or of how many options are ticked."),
      max: z.number().optional(),
      defaultValue: z.string().optional(),
      prefill: z
        .union([z.literal(false), z.string()])
        .optional()
        .describe('The URL parameter that fills it in: the key by default, `false` for none.'),
      points: z.number().optional().describe('Earned by any answer, or by a ticked consent.'),
      ranges: z
        .array(pointsRangeSchema)
        .optional()
        .describe('For a number or rating; the first range that holds the answer counts.'),
      inputNames: z
        .array(z.string())
        .optional()
        .describe('Other names under which a plain post may send its answer.'),
      maxFiles: z.number().optional().describe('For a file field; 5 by default.'),
      maxMegabytes: z
        .number()
        .optional()
        .describe('The size of each file, in units of 1,048,576 bytes; 25 by default.'),
      accept: z
        .array(z.string())
        .optional()
        .describe('Extensions and media types, as in HTML: `.pdf`, `image/*`. By default, any.'),
      workEmail: z.boolean().optional().describe('For an email: refuses addresses at free mail providers.'),
      allowedDomains: z
        .array(z.string())
        .optional()
        .describe('For an email: takes only these domains and their subdomains.'),
      refusedDomains: z
        .array(z.string())
        .optional()
        .describe('For an email: refuses these domains and their subdomains.'),
      minLength: z.number().optional().describe('For a short or long text, in characters.'),
      maxLength: z.number().optional(),
      pattern: z
        .string()
        .optional()
        .describe('A regular expression in the syntax of RE2, which the whole answer must match.'),
      patternMessage: z.string().optional().describe('What an answer that does not match is told.'),
      other: z
        .boolean()
        .optional()
        .describe('For a choice: adds an option whose answer the respondent types.'),
      otherLabel: z.string().optional(),
      minLabel: z.string().optional().describe('For a rating: what the low end of its scale means.'),
      maxLabel: z.string().optional(),
      halfWidth: z
        .boolean()
        .optional()
        .describe('It shares a row with a neighbour that has this too, where there is room.'),
      ...logic,
    })
    .meta({ id: 'Field' }),
);

const stepSchema = z
  .object({
    ...heading,
    partialSubmit: z.boolean().optional().describe('Passing this step stores a partial submission.'),
    fields: z.array(fieldSchema),
    ...logic,
  })
  .meta({ id: 'Step' });

const schedulerSchema = z
  .object({
    provider: z.enum(SCHEDULER_NAMES),
    url: z.string().describe('The booking page, as the scheduler shares it.'),
  })
  .meta({ id: 'Scheduler' });

const textPartSchema = z
  .object({
    text: z.string(),
    bold: z.literal(true).optional(),
    italic: z.literal(true).optional(),
    href: z.string().optional().describe('Always http, https or mailto.'),
  })
  .meta({ id: 'TextPart', description: 'A stretch of plain text in one style.' });

const textParts = z
  .array(textPartSchema)
  .optional()
  .describe('Present where the text has links, emphasis or quotes.');

export const endingSchema = z.toZod<Ending>()(
  z
    .object({
      title: z.string(),
      message: z.string().optional(),
      redirectUrl: z.string().optional().describe('Always http or https.'),
      scheduler: schedulerSchema
        .optional()
        .describe('A last step, once the answers are stored. A redirect waits for the booking.'),
      titleParts: textParts,
      messageParts: textParts,
    })
    .meta({ id: 'Ending' }),
);

const writtenEndingSchema = endingSchema.omit({ titleParts: true, messageParts: true }).partial();

const outcomeSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    when: storedConditionSchema
      .optional()
      .describe('Tests answers and score. Without one, the outcome takes everyone who is left.'),
    ending: writtenEndingSchema.optional(),
  })
  .meta({ id: 'Outcome' });

const phrase = z.string().optional();
const wordingSchema = z.object(
  Object.fromEntries(Object.keys(DEFAULT_WORDING).map((name) => [name, phrase])) as Record<
    Phrase,
    typeof phrase
  >,
);

export const appearanceSchema = z.toZod<Appearance>()(
  z
    .object({
      theme: themeSchema,
      wording: wordingSchema,
      language: z.string().describe('A BCP 47 tag, such as `de` or `pt-BR`.'),
      direction: z.enum(['ltr', 'rtl']).describe('Follows the language when absent.'),
    })
    .partial()
    .meta({ id: 'Appearance', description: 'How a form looks and speaks, without its questions.' }),
);

export const storedDefinitionSchema = z.toZod<FormDefinition>()(
  z
    .object({
      steps: z.array(stepSchema),
      outcomes: z
        .array(outcomeSchema)
        .optional()
        .describe("The first that holds is the submission's outcome."),
      ending: writtenEndingSchema.optional(),
      ...heading,
      ...appearanceSchema.shape,
      honeypotName: z
        .string()
        .optional()
        .describe("The input that is a plain post's spam trap, besides `_gotcha`."),
      translations: z.record(z.string(), translationSchema).optional().describe('By language tag.'),
    })
    .meta({ id: 'FormDefinition' }),
);

const publicFieldSchema = z
  .object({
    // These come first only to keep their place in the released document.
    ...fieldSchema.pick({ required: true, type: true, key: true, description: true }).shape,
    ...fieldSchema.omit({ points: true, ranges: true, options: true, inputNames: true }).shape,
    options: z.array(choiceOptionSchema.omit({ points: true })).optional(),
  })
  .meta({ id: 'PublicField' });

export const publicDefinitionSchema = z.toZod<PublicDefinition>()(
  z.object({
    steps: z.array(stepSchema.omit({ fields: true }).extend({ fields: z.array(publicFieldSchema) })),
    ...heading,
    ...appearanceSchema.shape,
  }),
);
