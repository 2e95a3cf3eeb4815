import { CLICK_IDS, withoutQuery } from '@waybill/domain';
import type { Flow } from '../flow-types';
import { readStored, writeStored } from '../storage';

const KEY = 'waybill:continue';
/** A token begins with its form's id, which tells it from a page's own use of the word. */
const LINK = /^continue=([\da-f-]{36}[\w.-]*)/;

/**
 * Moves a link's token from the address bar, where it would be copied and shared, to the tab's storage. There it
 * outlasts a reload, or a visit to the site's sign-in page, until the server has answered for it.
 */
export function takeLink(): void {
  const pieces = location.hash.slice(1).split('&');
  const token = pieces.map((piece) => LINK.exec(piece)?.[1]).find(Boolean);
  if (!token) return;
  // A sentence's full stop may have been copied with it.
  writeStored(KEY, token.replace(/\.+$/, ''));
  const address = new URL(location.href);
  address.hash = pieces.filter((piece) => !LINK.test(piece)).join('&');
  history.replaceState(history.state, '', address);
}

export function waitingLink(formId: string): string | undefined {
  const token = readStored<string>(KEY);
  return token?.startsWith(formId) ? token : undefined;
}

export function forgetLink(token: string): void {
  if (readStored(KEY) === token) writeStored(KEY);
}

/**
 * The page to come back to, which the server takes without its query and fragment. Where those may be what shows
 * the form, the hosted page is the surer place, unless the respondent needs the site to sign in.
 */
export function pageToReturnTo({ form, tab }: Flow): string | undefined {
  const prefills = form.steps.flatMap(({ fields }) => fields.map(({ key, prefill }) => prefill || key));
  const isOurs = (name: string) =>
    /^(?:utm_|lang$)/i.test(name) || [...CLICK_IDS, ...prefills].includes(name);
  const isRouted =
    /^#[!/]/.test(location.hash) || ![...new URLSearchParams(location.search).keys()].every(isOurs);
  return isRouted && !tab?.signer.token ? undefined : withoutQuery(location.href);
}
