import { cleanText, FORM_LIMITS } from '@waybill/domain';
import { z } from 'zod';

const MOST_STATIC_PROPERTIES = 50;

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
  emailField: z.string('HubSpot finds a contact by email, so the form needs an email question.').trim(),
  fields: record(propertyName, FORM_LIMITS.fields),
  utm: record(propertyName, FORM_LIMITS.utmEntries),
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
