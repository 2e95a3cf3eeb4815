import { cleanText, FORM_LIMITS, IDENTITY_LIMITS, VISIT_DETAILS } from '@waybill/domain';
import { z } from 'zod';
import { choiceSchema } from '../replies/connections';
import { isRespondentPath } from './respondent';

const MOST_STATIC_PROPERTIES = 50;

const VISIT_KEYS = VISIT_DETAILS.map(({ key }) => key);

const propertyName = z.string("Give a property's internal name.").trim().max(200);
const optionalProperty = propertyName
  .nullable()
  .default(null)
  .transform((name) => name || null);

function record(value: z.ZodType<string>, most: number) {
  return z
    .record(z.string().max(200), value)
    .refine((entries) => Object.keys(entries).length <= most, `Use at most ${most}.`);
}

const staticValue = z
  .union([z.string(), z.number(), z.boolean()], 'Give a text, a number, or true or false.')
  .transform((value) => cleanText(String(value)).trim())
  .pipe(z.string().min(1, 'Give a value.').max(5000, 'Use at most 5000 characters.'));

/** What can be set. A new destination's `emailField`, `fields` and `utm` default to what its form suggests. */
export const hubSpotSettingsSchema = z.object({
  emailField: z
    .string(
      'HubSpot finds a contact by email, so the form needs an email question. For signed responses, give "@respondent".',
    )
    .trim(),
  fields: record(propertyName, FORM_LIMITS.fields),
  utm: record(propertyName, FORM_LIMITS.utmEntries),
  respondent: record(propertyName, IDENTITY_LIMITS.traits + 3)
    .refine((mapping) => Object.keys(mapping).every(isRespondentPath), 'Map id, email, name or traits.NAME.')
    .optional(),
  attribution: record(propertyName, VISIT_KEYS.length)
    .refine(
      (mapping) => Object.keys(mapping).every((key) => VISIT_KEYS.includes(key)),
      `Map one of ${VISIT_KEYS.join(', ')}.`,
    )
    .optional(),
  scoreProperty: optionalProperty,
  outcomeProperty: optionalProperty,
  staticProperties: record(staticValue, MOST_STATIC_PROPERTIES).default({}),
  note: z.boolean().default(true),
  formActivity: z.boolean().default(false),
  booking: z
    .strictObject({ startsAt: optionalProperty, bookedAt: optionalProperty, status: optionalProperty })
    .prefault({}),
});
export type HubSpotSettings = z.output<typeof hubSpotSettingsSchema>;

const hubSpotPropertyTypeSchema = z
  .enum(['text', 'number', 'date', 'datetime', 'boolean', 'option', 'options'])
  .meta({
    id: 'HubSpotPropertyType',
    description: "HubSpot's `type`, with its kinds of enumeration told apart.",
  });
export type HubSpotPropertyType = z.infer<typeof hubSpotPropertyTypeSchema>;

const hubSpotOptionSchema = z.object({ value: z.string(), label: z.string() }).meta({ id: 'HubSpotOption' });
export type HubSpotOption = z.infer<typeof hubSpotOptionSchema>;

export const hubSpotPropertySchema = z
  .object({
    type: hubSpotPropertyTypeSchema,
    options: z
      .array(hubSpotOptionSchema)
      .nullable()
      .describe("Null where HubSpot lists none, as for a contact's owner."),
    inForms: z.boolean().describe('Whether a HubSpot form may have it as a field.'),
    ...choiceSchema.shape,
  })
  .meta({
    id: 'HubSpotProperty',
    description: "A contact property that can be written. Its `id` is HubSpot's internal name.",
  });
export type HubSpotProperty = z.infer<typeof hubSpotPropertySchema>;

const storedSettingsSchema = z.toZod<HubSpotSettings>()(
  z.object({
    emailField: z.string().describe("The email question's key, or `@respondent` for the verified address."),
    fields: z
      .record(z.string(), z.string())
      .describe("The property that each question fills, by the question's key."),
    utm: z.record(z.string(), z.string()).describe('The property that each campaign tag fills.'),
    respondent: z
      .record(z.string(), z.string())
      .optional()
      .describe("The property that the verified respondent's `id`, `email`, `name` or `traits.NAME` fills."),
    attribution: z
      .record(z.string(), z.string())
      .optional()
      .describe('The property that `language`, `page`, `referrer` or a click ID such as `gclid` fills.'),
    scoreProperty: z.string().nullable(),
    outcomeProperty: z.string().nullable(),
    staticProperties: z.record(z.string(), z.string()).describe('A fixed value by property.'),
    note: z.boolean(),
    formActivity: z.boolean(),
    booking: z
      .object({
        startsAt: z.string().nullable(),
        bookedAt: z.string().nullable(),
        status: z.string().nullable(),
      })
      .describe('The property for each fact of a scheduler booking.'),
  }),
);

export const storedHubSpotConfigSchema = z
  .object({
    accountId: z.string().describe('The ID of the HubSpot account.'),
    properties: z
      .array(hubSpotPropertySchema)
      .describe('The mapped properties, as HubSpot described them when the settings were saved.'),
    formId: z
      .string()
      .nullable()
      .describe('The HubSpot form that Waybill keeps for the form-submission activity.'),
    ...storedSettingsSchema.shape,
  })
  .meta({ id: 'HubSpotConfig' });
export type HubSpotConfig = z.infer<typeof storedHubSpotConfigSchema>;
