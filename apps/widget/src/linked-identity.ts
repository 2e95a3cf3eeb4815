/**
 * The token that a link gave as `#identity=…`. It moves from the address bar, where it would be copied and shared, to
 * this entry of the tab's history, which survives a reload and is not inherited by the next person's visit.
 */
export function linkedIdentity(): string | undefined {
  const parts = location.hash.slice(1).split('&');
  const token = new URLSearchParams(parts.join('&')).get('identity')?.trim();
  const state = history.state as { waybillIdentity?: string } | null;
  if (token === undefined) return state?.waybillIdentity;
  const address = new URL(location.href);
  address.hash = parts.filter((part) => !part.startsWith('identity=')).join('&');
  history.replaceState({ ...state, waybillIdentity: token }, '', address);
  return token;
}
