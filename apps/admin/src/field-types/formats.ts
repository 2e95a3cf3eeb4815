import type { FieldType } from '@waybill/domain';

/** A ready-made pattern. Choosing one only fills in the field's `pattern` and `patternMessage`. */
export interface Format {
  name: string;
  type: FieldType;
  pattern: string;
  example: string;
  message: string;
}

const format = (type: FieldType, name: string, pattern: string, what: string, example: string): Format => ({
  type,
  name,
  pattern,
  example,
  message: `${what}, like ${example}.`,
});

export const FORMATS: Format[] = [
  format('text', 'Digits only', String.raw`\d+`, 'Enter digits only', '12345'),
  format('text', 'Letters only', String.raw`[\p{L}\p{M} .'’-]+`, 'Enter letters only', 'Anne-Marie'),
  format('text', 'Letters and digits', '[A-Za-z0-9]+', 'Enter letters and digits only', 'AB123'),
  format('text', 'US ZIP code', String.raw`\d{5}(-\d{4})?`, 'Enter a ZIP code', '20500'),
  format(
    'text',
    'UK postcode',
    String.raw`(?i)[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}`,
    'Enter a postcode',
    'SW1A 1AA',
  ),
  format(
    'text',
    'Canadian postal code',
    String.raw`(?i)[a-z]\d[a-z][ -]?\d[a-z]\d`,
    'Enter a postal code',
    'K1A 0B1',
  ),
  format('text', 'Five-digit postal code', String.raw`\d{5}`, 'Enter a postal code of five digits', '10115'),
  format(
    'text',
    'VAT number with country code',
    String.raw`(?i)[a-z]{2}[a-z\d .-]{2,18}`,
    'Enter a VAT number with its country code',
    'DE123456789',
  ),
  format(
    'phone',
    'With a country code',
    String.raw`\+.*`,
    'Start with + and the country code',
    '+12025550100',
  ),
  format(
    'url',
    'A LinkedIn page',
    String.raw`https?://([a-z]+\.)?linkedin\.com/.+`,
    'Enter a LinkedIn address',
    'linkedin.com/company/example',
  ),
];
