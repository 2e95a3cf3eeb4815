// What a signed token's claims say, read as the JWT libraries of other languages write them.
import { LONGEST_IDENTITY_SECONDS, type Respondent } from './identity';
import { isJsonObject } from './nested-answers';
import { cleanText, excerpt, isLongerThan } from './text';

/** In characters, but for the number of `traits`. */
export const IDENTITY_LIMITS = {
  token: 8192,
  id: 255,
  email: 254,
  name: 255,
  traits: 50,
  traitName: 64,
  traitValue: 1000,
} as const;

/** The signer's clock may be off by this much. */
export const IDENTITY_LEEWAY_SECONDS = 60;

/** `audience` has the forms that the token is for, by slug or id. Without any, it is for every form. */
export type ClaimsReading =
  | { respondent: Respondent; audience: string[] }
  | { problem: 'invalid' | 'expired'; cause: string };

class BadClaim extends Error {}

/** A struct's unset member is written as null or as an empty string. */
const isUnset = (claim: unknown) => claim === undefined || claim === null || claim === '';

const quoted = (text: string) => `"${excerpt(cleanText(text), IDENTITY_LIMITS.traitName)}"`;

function seconds(claim: unknown, name: string): number | undefined {
  if (isUnset(claim)) return undefined;
  const value = typeof claim === 'string' && /^\d+(?:\.\d+)?$/.test(claim) ? Number(claim) : claim;
  if (typeof value !== 'number') throw new BadClaim(`Its "${name}" must be a number of seconds since 1970.`);
  // In seconds, this would be after the year 5000.
  if (value > 1e11) throw new BadClaim(`Its "${name}" is in milliseconds. Give it in seconds since 1970.`);
  return value;
}

/** Gives the seconds since it expired, which are negative until then. */
function checkTimes({ exp, nbf }: Record<string, unknown>, now: number): number {
  const expires = seconds(exp, 'exp');
  if (expires === undefined)
    throw new BadClaim('It has no "exp": the time, in seconds, at which it expires.');
  if (expires < 1e9) throw new BadClaim('Its "exp" must be a time in seconds since 1970, not a duration.');
  if (expires > now + LONGEST_IDENTITY_SECONDS + IDENTITY_LEEWAY_SECONDS)
    throw new BadClaim(`Its "exp" is more than ${LONGEST_IDENTITY_SECONDS / 3600} hours ahead.`);
  if ((seconds(nbf, 'nbf') ?? 0) > now + IDENTITY_LEEWAY_SECONDS)
    throw new BadClaim('Its "nbf" is still ahead. Check the clock of the server that signed it.');
  return now - expires;
}

function text(claim: unknown, name: string, longest: number): string {
  if (isUnset(claim)) return '';
  if (typeof claim !== 'string') throw new BadClaim(`Its ${name} must be a string.`);
  if (isLongerThan(claim, longest)) throw new BadClaim(`Its ${name} is longer than ${longest} characters.`);
  return cleanText(claim);
}

/** People choose their own names, and a second line of one could pass for the ID in a message. */
function line(claim: unknown, name: string, longest: number): string {
  return text(claim, name, longest).replace(/\n+/g, ' ').trim();
}

function audienceOf(aud: unknown): string[] {
  const named = [aud].flat().filter((each) => !isUnset(each));
  return named.map((each) => line(each, '"aud"', IDENTITY_LIMITS.token).toLowerCase());
}

/** Parsing has rounded a larger whole number, perhaps into somebody else's id. */
function exact(claim: number, name: string): number {
  if (Math.abs(claim) <= Number.MAX_SAFE_INTEGER) return claim;
  throw new BadClaim(`Its ${name} is too large a number to be read exactly. Give it as a string.`);
}

/** Never tidied, since two ids that differ at all are two people. */
function idOf(sub: unknown): string {
  const id = typeof sub === 'number' ? String(exact(sub, '"sub"')) : sub;
  if (!text(id, '"sub"', IDENTITY_LIMITS.id).trim() || typeof id !== 'string')
    throw new BadClaim(`It has no "sub": the respondent's id in your system.`);
  if (/[\p{Cc}\p{Cs}]/u.test(id)) throw new BadClaim('Its "sub" holds a control character.');
  return id;
}

function traitsOf(claim: unknown): Respondent['traits'] {
  // PHP writes an empty map as a list.
  if (isUnset(claim) || (Array.isArray(claim) && claim.length === 0)) return undefined;
  if (!isJsonObject(claim)) throw new BadClaim('Its "traits" must be an object.');
  const given = Object.entries(claim).filter(([, value]) => value !== null);
  if (given.length > IDENTITY_LIMITS.traits)
    throw new BadClaim(`It has more than ${IDENTITY_LIMITS.traits} traits.`);
  const traits = given.map(([key, value]): [string, string | number | boolean] => {
    const name = `trait ${quoted(key)}`;
    const cleanKey = line(key, `${name} has a name that`, IDENTITY_LIMITS.traitName);
    if (!cleanKey) throw new BadClaim('Each of its traits needs a name.');
    if (typeof value === 'boolean') return [cleanKey, value];
    if (typeof value === 'number') return [cleanKey, exact(value, name)];
    if (typeof value === 'string') return [cleanKey, text(value, name, IDENTITY_LIMITS.traitValue)];
    throw new BadClaim(`Its ${name} must be a string, a number or a boolean.`);
  });
  return traits.length > 0 ? Object.fromEntries(traits) : undefined;
}

function respondentOf(claims: Record<string, unknown>): Respondent {
  const id = idOf(claims.sub);
  const email = line(claims.email, '"email"', IDENTITY_LIMITS.email);
  const name = line(claims.name, '"name"', IDENTITY_LIMITS.name);
  const traits = traitsOf(claims.traits);
  return { id, ...(email && { email }), ...(name && { name }), ...(traits && { traits }) };
}

/** For claims whose signature has been verified. `now` is in milliseconds. */
export function readClaims(claims: unknown, now: number): ClaimsReading {
  try {
    if (!isJsonObject(claims)) throw new BadClaim('Its claims must be a JSON object.');
    const overdue = checkTimes(claims, now / 1000);
    const respondent = respondentOf(claims);
    if (overdue < IDENTITY_LEEWAY_SECONDS) return { respondent, audience: audienceOf(claims.aud) };
    return { problem: 'expired', cause: `Its "exp" passed ${Math.round(overdue)} seconds ago.` };
  } catch (error) {
    if (error instanceof BadClaim) return { problem: 'invalid', cause: error.message };
    throw error;
  }
}

/** The token within what was sent, which may have been copied from a header. Empty when there is none. */
export function bareToken(sent: string | null | undefined): string {
  return (sent ?? '').trim().replace(/^Bearer\s+/i, '');
}
