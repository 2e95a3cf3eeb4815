import { invalid } from './errors';

export const LONGEST_VALUE = 65_536;

export interface Property {
  name: string;
  label: string;
  type: string;
  fieldType: string;
  options: { label: string; value: string; hidden: boolean }[];
  calculated: boolean;
  formField: boolean;
  hasUniqueValue: boolean;
  externalOptions: boolean;
  modificationMetadata: { readOnlyValue: boolean };
}

/** `options` gives each value's label. */
export type PropertyTraits = Partial<Omit<Property, 'options'>> & { options?: Record<string, string> };

export function property(name: string, label: string, { options, ...traits }: PropertyTraits = {}): Property {
  return {
    name,
    label,
    type: options ? 'enumeration' : 'string',
    fieldType: options ? 'select' : 'text',
    options: Object.entries(options ?? {}).map(([value, text]) => ({ value, label: text, hidden: false })),
    calculated: false,
    formField: true,
    hasUniqueValue: false,
    externalOptions: false,
    modificationMetadata: { readOnlyValue: false },
    ...traits,
  };
}

const NUMBER = { type: 'number', fieldType: 'number' };
const DATE = { type: 'date', fieldType: 'date' };
const MOMENT = { type: 'datetime', fieldType: 'date' };

/** Some of every account's properties, then custom ones of each type. */
export const usualProperties = () => [
  property('email', 'Email'),
  property('firstname', 'First Name'),
  property('lastname', 'Last Name'),
  property('company', 'Company Name'),
  property('jobtitle', 'Job Title'),
  property('phone', 'Phone Number', { fieldType: 'phonenumber' }),
  property('website', 'Website URL'),
  property('message', 'Message', { fieldType: 'textarea' }),
  property('lifecyclestage', 'Lifecycle Stage', {
    fieldType: 'radio',
    options: {
      subscriber: 'Subscriber',
      lead: 'Lead',
      salesqualifiedlead: 'Sales Qualified Lead',
      customer: 'Customer',
    },
  }),
  property('hs_google_click_id', 'Google ad click id'),
  property('hs_facebook_click_id', 'Facebook click id'),
  property('hs_language', 'Preferred language', {
    options: {
      en: 'English',
      de: 'German',
      es: 'Spanish',
      fr: 'French',
      pt: 'Portuguese',
      'pt-br': 'Portuguese - Brazil',
    },
  }),
  property('hubspot_owner_id', 'Contact owner', { options: {}, externalOptions: true, formField: false }),
  property('createdate', 'Create Date', { ...MOMENT, modificationMetadata: { readOnlyValue: true } }),
  property('days_to_close', 'Days To Close', { ...NUMBER, calculated: true }),

  property('regions', 'Regions', {
    fieldType: 'checkbox',
    options: { north: 'North', south: 'South', east: 'East', west: 'West' },
  }),
  property('seats', 'Seats', NUMBER),
  property('start_date', 'Start date', DATE),
  property('newsletter', 'Newsletter', {
    type: 'bool',
    fieldType: 'booleancheckbox',
    options: { true: 'Yes', false: 'No' },
  }),
  property('form_score', 'Form score', NUMBER),
  property('form_outcome', 'Form outcome'),
  property('utm_source', 'UTM source'),
  property('utm_campaign', 'UTM campaign'),
  property('meeting_start', 'Meeting start', MOMENT),
  property('meeting_booked_on', 'Meeting booked on', DATE),
  property('meeting_status', 'Meeting status', { options: { booked: 'Booked', cancelled: 'Cancelled' } }),
];

const isDay = (value: string) =>
  /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value);
export const isMoment = (value: string) =>
  /^\d+$/.test(value) || (/^\d{4}-\d\d-\d\dT/.test(value) && Date.parse(value) > 0);

/** HubSpot's code for what is wrong with a value. An empty one clears the property. */
export function valueError(known: Property | undefined, value: string): string | undefined {
  if (!known) return 'PROPERTY_DOESNT_EXIST';
  const { name, type, fieldType, options } = known;
  if (known.calculated || known.modificationMetadata.readOnlyValue) return 'READ_ONLY_VALUE';
  if (value === '' || known.externalOptions) return undefined;
  if (value.length > LONGEST_VALUE) return 'TOO_LONG';
  // HubSpot knows the top-level domains, so a slip such as ".con" is refused.
  if (name === 'email' && (!/^[^\s@]+@[^\s@]+\.\w{2,}$/.test(value) || value.endsWith('.con')))
    return 'INVALID_EMAIL';
  if (type === 'number' && !/^-?\d+(\.\d+)?$/.test(value)) return 'INVALID_INTEGER';
  if (type === 'date' && !isDay(value) && Number(value) % 86_400_000 !== 0) return 'INVALID_DATE';
  if (type === 'datetime' && !isMoment(value)) return 'INVALID_LONG';
  if (type !== 'enumeration' && type !== 'bool') return undefined;
  const chosen = fieldType === 'checkbox' ? value.split(';') : [value];
  return chosen.every((each) => options.some((option) => option.value === each))
    ? undefined
    : 'INVALID_OPTION';
}

export function refuseValues(faults: { name: string; code: string; value?: string }[]): void {
  if (faults.length === 0) return;
  const errors = faults.map(({ name, code, value = '' }) => ({
    message: `"${value.slice(0, 100)}" is not valid for the property "${name}"`,
    code,
    context: { propertyName: [name] },
  }));
  const inProse = errors.map(({ message, code, context }) => ({
    isValid: false,
    message,
    error: code,
    name: context.propertyName[0],
  }));
  invalid(`Property values were not valid: ${JSON.stringify(inProse)}`, { errors });
}
