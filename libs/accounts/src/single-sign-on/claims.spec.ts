import { describe, expect, it } from 'vitest';
import { settlesAddress, verifiedAddress } from './claims';

const GOOGLE = 'https://accounts.google.com/';
const OTHER = 'https://login.acme.test/';
const email = 'kim@acme.test';

describe("a provider's address", () => {
  it.each([
    ['that is said to be verified', OTHER, { email, email_verified: true }],
    ['that is said so in text', OTHER, { email, email_verified: 'true' }],
    ['in capitals', OTHER, { email: 'Kim@ACME.test', email_verified: true }],
    ["whose domain's owner Entra has verified", OTHER, { email, xms_edov: true }],
    ['of a Google Workspace', GOOGLE, { email, email_verified: true, hd: 'acme.test' }],
  ])('counts: one %s', (_, issuer, claims) => expect(verifiedAddress(claims, issuer, [])).toBe(email));

  it.each([
    ['of which nothing is said', OTHER, { email }],
    ['that is said not to be verified', OTHER, { email, email_verified: false, xms_edov: true }],
    ['that is denied in text', OTHER, { email, email_verified: 'false' }],
    ['that is only a user name', OTHER, { preferred_username: email, email_verified: true }],
    ['that is a list', OTHER, { email: [email], email_verified: true }],
    ['that begins with the Kelvin sign', OTHER, { email: '\u212aim@acme.test', email_verified: true }],
    ['of a private Google account at a company', GOOGLE, { email, email_verified: true }],
  ])('does not count: one %s', (_, issuer, claims) => expect(verifiedAddress(claims, issuer, [])).toBeNull());

  it("counts at Gmail without a Workspace's domain", () => {
    expect(verifiedAddress({ email: 'kim@gmail.com', email_verified: true }, GOOGLE, [])).toBe(
      'kim@gmail.com',
    );
  });

  it('counts at exactly a trusted domain, unless the provider denies it', () => {
    const trusted = (claims) => verifiedAddress(claims, OTHER, ['acme.test']);
    expect(trusted({ email })).toBe(email);
    expect(trusted({ email: 'kim@eu.acme.test' })).toBeNull();
    expect(trusted({ email, email_verified: false })).toBeNull();
    expect(trusted({ email, xms_edov: false })).toBeNull();
  });

  it('is settled only by claims that have both it and the word on it', () => {
    const claims = [{ email }, { email_verified: true }, { email, email_verified: false }];
    expect(claims.map(settlesAddress)).toEqual([false, false, true]);
  });
});
