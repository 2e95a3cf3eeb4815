import { MASK, type ShownCustomRequest } from '@waybill/contracts';
import type { DestinationDraft } from '../draft';
import { rowsFrom, type HeaderRow } from '../webhook/header-rows';

export const SIGN_INS = [
  { value: 'none', label: 'None' },
  { value: 'header', label: 'A key or token in a header' },
  { value: 'basic', label: 'User name and password (Basic)' },
  { value: 'oauth', label: 'OAuth client credentials' },
] as const;
export type SignIn = (typeof SIGN_INS)[number]['value'];

/** The API stores a sign-in header like any other, so it is known again only by its name. */
const SIGNS_IN = /auth|key|token|secret|password|cookie/i;

export function signInOf({ config, connectionId }: DestinationDraft<ShownCustomRequest>): {
  signIn: SignIn;
  header?: HeaderRow;
} {
  if (connectionId) return { signIn: 'oauth' };
  if (config.basicAuth) return { signIn: 'basic' };
  const header = rowsFrom(config.headers).find(({ name, value }) => value === MASK && SIGNS_IN.test(name));
  return { signIn: header ? 'header' : 'none', header };
}
