import { ROLES, SCOPES } from '@waybill/contracts';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { may } from './caller';

const PERMISSIONS = [...SCOPES, 'team', 'tokens', 'members'];
const allowed = (caller) => PERMISSIONS.filter((permission) => may(caller, permission));

it("lets a token do exactly what both its scopes and its maker's role allow", () => {
  fc.assert(
    fc.property(fc.constantFrom(...ROLES), fc.subarray([...SCOPES]), (role, scopes) => {
      expect(allowed({ role, scopes })).toEqual(allowed({ role }).filter((one) => scopes.includes(one)));
    }),
  );
});

it('lets a caller export only if it is not withheld, and a token only with the read scope', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...ROLES),
      fc.subarray([...SCOPES]),
      fc.boolean(),
      (role, scopes, canExport) => {
        expect(may({ role, canExport }, 'export')).toBe(canExport);
        expect(may({ role, scopes, canExport }, 'export')).toBe(canExport && scopes.includes('read'));
      },
    ),
  );
});

it('gives each role what the one below has, and more', () => {
  expect(allowed({ role: 'viewer' })).toEqual(['read', 'team']);
  expect(allowed({ role: 'manager' })).toEqual([...SCOPES, 'team', 'tokens']);
  expect(allowed({ role: 'owner' })).toEqual(PERMISSIONS);
});
