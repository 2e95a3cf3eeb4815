import { httpUrl } from '@waybill/domain';

/**
 * The page without its query, which could tell it to redirect, if the form names its origin. A form that names none
 * may be shown anywhere, and that is no reason to send a link's secret there.
 */
export function allowedPage(page: string | null | undefined, allowedOrigins: string[]): string | undefined {
  const url = httpUrl(page ?? '');
  return url && allowedOrigins.includes(url.origin) ? url.origin + url.pathname : undefined;
}
