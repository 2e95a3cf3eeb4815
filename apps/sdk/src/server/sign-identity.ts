import { LONGEST_IDENTITY_SECONDS, type Respondent } from '@waybill/domain';
import { SignJWT } from 'jose';
import { required } from './required';

const DEFAULT_SECONDS = 60 * 60;

/** A respondent as a database gives one: the id may be a number, and the rest null. */
export interface Person {
  id: string | number;
  email?: string | null | undefined;
  name?: string | null | undefined;
  traits?: Respondent['traits'] | undefined;
}

export interface IdentityOptions {
  /** One of the workspace's identity keys. */
  key: string | undefined;
  /** An hour by default, and a day at most. */
  expiresInSeconds?: number | undefined;
  /** The slug or id of the only form that may take the token. */
  form?: string | undefined;
}

/** A token that tells Waybill who is answering. Whoever holds the key can be anyone, so keep it on the backend. */
export async function signIdentity(
  { id, email, name, traits }: Person,
  { key, expiresInSeconds = DEFAULT_SECONDS, form }: IdentityOptions,
): Promise<string> {
  const secret = new TextEncoder().encode(required(key, 'signIdentity', 'key'));
  // An absent id would be written "undefined", and make one respondent of everybody.
  const sub = typeof id === 'string' || Number.isSafeInteger(id) ? String(id) : '';
  if (!sub.trim())
    throw new TypeError("signIdentity needs the respondent's id, as a text or a whole number.");
  if (!(expiresInSeconds >= 1 && expiresInSeconds <= LONGEST_IDENTITY_SECONDS))
    throw new RangeError(`signIdentity needs an expiresInSeconds from 1 to ${LONGEST_IDENTITY_SECONDS}.`);
  return new SignJWT({ sub, aud: form, email: email ?? undefined, name: name ?? undefined, traits })
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setExpirationTime(`${expiresInSeconds} seconds`)
    .sign(secret);
}
