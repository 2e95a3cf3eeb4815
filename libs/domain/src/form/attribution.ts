/** How a respondent came to a form, besides the campaign tags. */
export interface Attribution {
  /** Without its query string and fragment, as is the referrer. */
  page?: string;
  referrer?: string;
  /** By the name of their URL parameter, such as `gclid`. */
  clickIds?: Record<string, string>;
  hubspotutk?: string;
}

export const CLICK_IDS = [
  'gclid',
  'gbraid',
  'wbraid',
  'dclid',
  'fbclid',
  'msclkid',
  'li_fat_id',
  'ttclid',
  'twclid',
];

export function withoutQuery(address: string): string {
  return address.replace(/[?#].*/s, '');
}
