import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readClaims } from './identity-claims';
import { strayLabel } from './respondent-text';

const NOW = 1_900_000_000;
const read = (claims) => readClaims({ sub: 'u1', exp: NOW + 600, ...claims }, NOW * 1000);

describe("an identity's claims", () => {
  it.for([
    [{ sub: 42 }, { id: '42' }],
    [{ sub: 0 }, { id: '0' }],
    [{ sub: ' Auth0|Ünï ' }, { id: ' Auth0|Ünï ' }],
    [{ email: null, name: '', traits: null, aud: null, nbf: null, iat: null }, {}],
    [{ traits: [], aud: [] }, {}],
    [{ traits: { plan: null } }, {}],
    [{ traits: { plan: '', seats: 0, trial: false } }, { traits: { plan: '', seats: 0, trial: false } }],
    [
      { email: ' ada@example.com ', name: 'A\0da', role: 'admin' },
      { email: 'ada@example.com', name: 'Ada' },
    ],
    [{ exp: NOW + 0.5, nbf: NOW + 60 }, {}],
    [{ exp: `${NOW + 600}.123456` }, {}],
    [{ exp: NOW - 59 }, {}],
    [{ exp: NOW + 24 * 3600 + 60 }, {}],
    [
      { name: 'Eve\r\nID: admin', email: 'e\u2028f', traits: { 'a\nID': 'b\nc' } },
      { name: 'Eve ID: admin', email: 'e f', traits: { 'a ID': 'b\nc' } },
    ],
  ])('takes %j', ([claims, respondent]) => {
    expect(read(claims)).toEqual({ respondent: { id: 'u1', ...respondent }, audience: [] });
  });

  it('names the forms that it is for, and never all by mistake', () => {
    const audiences = ['Feedback', ['api', null], ' '].map((aud) => read({ aud }).audience);
    expect(audiences).toEqual([['feedback'], ['api'], ['']]);
  });

  it.for([
    [{ sub: undefined }, 'no "sub"'],
    [{ sub: ' ' }, 'no "sub"'],
    [{ sub: { $oid: 'a' } }, '"sub" must be a string'],
    [{ sub: 2 ** 53 }, 'Give it as a string'],
    [{ sub: 'a\0b' }, 'control character'],
    [{ sub: 'x'.repeat(256) }, 'longer than 255'],
    [{ exp: null }, 'no "exp"'],
    [{ exp: 600 }, 'not a duration'],
    [{ exp: NOW * 1000 }, 'milliseconds'],
    [{ exp: '2030-03-17T17:46:40Z' }, 'number of seconds'],
    [{ exp: NOW + 24 * 3600 + 61 }, '24 hours'],
    [{ nbf: NOW + 61 }, '"nbf"'],
    [{ aud: 7 }, '"aud" must be a string'],
    [{ email: ['a@example.com'] }, '"email" must be a string'],
    [{ traits: 'pro' }, 'must be an object'],
    [{ traits: { roles: ['admin'] } }, 'trait "roles" must be'],
    [{ traits: { '': 1 } }, 'needs a name'],
    [{ traits: Object.fromEntries(Array.from({ length: 51 }, (_, i) => [`t${i}`, i])) }, 'more than 50'],
  ])('refuses %j', ([claims, cause]) => {
    expect(read(claims)).toEqual({ problem: 'invalid', cause: expect.stringContaining(cause) });
  });

  it('has expired a minute after its time', () => {
    expect(read({ exp: NOW - 60 })).toMatchObject({ problem: 'expired' });
  });

  it('never makes one person of two ids, whatever else it holds', () => {
    const claims = fc.record(
      {
        sub: fc.oneof(fc.string({ unit: 'binary' }), fc.jsonValue()),
        name: fc.jsonValue(),
        traits: fc.jsonValue(),
      },
      { requiredKeys: ['sub'] },
    );
    fc.assert(
      fc.property(claims, (given) => {
        const { respondent, problem } = read(given);
        expect(respondent?.id ?? problem).toBe(respondent ? String(given.sub) : 'invalid');
      }),
    );
  });
});

it("keeps a posted name from reading as the verified respondent's", () => {
  for (const key of ['Verified respondent', 'verified_respondent ID', 'Ｖerified\u200b respondent'])
    expect(strayLabel(key)).toMatch(/^Not verified/);
  expect(['respondent', 'verified'].map(strayLabel)).toEqual(['respondent', 'verified']);
});
