/** How long a link to continue later works. */
export const LINK_DAYS = 30;

/** A link's secret follows the `#`, which a browser sends to no server. */
export function linkWith(page: string, token: string): string {
  return `${page}#continue=${token}`;
}
