import { emailSchema, nameSchema } from '@waybill/contracts';

export type Claims = Record<string, unknown>;

/** Who the provider says has signed in. */
export interface Vouched {
  issuer: string;
  subject: string;
  /** Only ever an address that is verified. */
  email: string | null;
  name: string | null;
}

const GOOGLE = 'https://accounts.google.com/';

export const domainOf = (email: string): string => email.slice(email.lastIndexOf('@') + 1);

/** Entra sends no `email_verified`, but can be set to say that the owner of the address's domain is verified. */
const verdictIn = (claims: Claims): unknown => claims.email_verified ?? claims.xms_edov ?? undefined;

/** Otherwise userinfo is asked, which is where the standard, and Okta, put the answer. */
export function settlesAddress(claims: Claims): boolean {
  return typeof claims.email === 'string' && verdictIn(claims) !== undefined;
}

/** The address and the word on it come from the same claims, so one source cannot vouch for another's address. */
export function verifiedAddress(claims: Claims, issuer: string, trustedDomains: string[]): string | null {
  // Lower-casing would turn a look-alike, such as the Kelvin sign, into somebody else's letter.
  if (typeof claims.email !== 'string' || /\P{ASCII}/u.test(claims.email.split('@', 1).join())) return null;
  const { data: email } = emailSchema.safeParse(claims.email);
  if (!email) return null;
  const verdict = verdictIn(claims);
  if (verdict === undefined) return trustedDomains.includes(domainOf(email)) ? email : null;
  // Some providers write it as text.
  if (verdict !== true && verdict !== 'true') return null;
  // A private Google account keeps the work address that it was opened with, after its holder has left.
  if (issuer === GOOGLE && !claims.hd && domainOf(email) !== 'gmail.com') return null;
  return email;
}

export function nameIn({ name }: Claims): string | null {
  return nameSchema().safeParse(name).data ?? null;
}
