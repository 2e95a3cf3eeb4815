// What webhooks and requests ask alike of an address and its headers.
import { z } from 'zod';

export const MOST_HEADERS = 20;

const TRANSPORT_HEADERS =
  /^(host|connection|keep-alive|upgrade|expect|te|trailer|transfer-encoding|content-(length|encoding))$/i;

const headerName = z
  .string()
  .trim()
  .regex(
    /^[\w!#$%&'*+.^`|~-]{1,100}$/,
    'A header name has letters, digits and dashes, and no spaces or colon.',
  );

const headerValue = z
  .string()
  .trim()
  .max(4096)
  .regex(/^[\x20-\x7e]*$/, 'A header value is one line of ASCII text.');

/** Custom headers, which may be none of those that the kind sets. */
export function headersSchema(ours: RegExp) {
  const isFree = (name: string) => !TRANSPORT_HEADERS.test(name) && !ours.test(name);
  return z
    .record(headerName.refine(isFree, 'Waybill sets this header itself.'), headerValue)
    .refine((headers) => Object.keys(headers).length <= MOST_HEADERS, `Use at most ${MOST_HEADERS} headers.`)
    .default({});
}

/** An address as people type it, perhaps without its scheme. */
export function typedUrl(error: string) {
  return z
    .string()
    .transform((typed) => (/^[a-z][\w+.-]*:\/\/|^https?[:/]/i.test(typed) ? typed : `https://${typed}`))
    .pipe(z.url({ protocol: /^https?$/, normalize: true, error }));
}

export const typedUrlSchema = typedUrl('Enter an address such as https://example.com/hook.');
