import { ApiExtension, ApiHeader, ApiSecurity } from '@nestjs/swagger';
import { may, scopeFor, type Permission } from '@waybill/accounts';
import { ROLES, SCOPES } from '@waybill/contracts';

export const WORKSPACE_HEADER = 'x-waybill-workspace';

/** Holds the sentence that `tools/openapi` adds to the end of a route's description. */
export const NEEDS_EXTENSION = 'x-needs';

// `Intl.ListFormat` would load its locale data into every server as it starts.
const either = (words: readonly string[]) => words.join(', ').replace(/, ([^,]+)$/, ' or $1');

export function documentUser() {
  return [
    ApiSecurity('cookie'),
    ApiExtension(NEEDS_EXTENSION, 'Needs a signed-in user; a token cannot do this.'),
  ];
}

/** Documents who can hold these permissions, and that the route acts in a workspace. */
export function documentPermissions(permissions: Permission[]) {
  const scopes = SCOPES.filter((scope) => permissions.some((permission) => scopeFor(permission) === scope));
  const roles = ROLES.filter((role) =>
    permissions.every((permission) => may({ role, userId: '', name: '', workspaceId: '' }, permission)),
  );
  const token =
    scopes.length > 0
      ? `, or a token with the ${either(scopes.map((scope) => `\`${scope}\``))} scope`
      : '; a token cannot do this';
  const exporting = permissions.includes('export') ? ' The caller must also be allowed to export.' : '';
  return [
    ...scopes.map((scope) => ApiSecurity('token', [scope])),
    ApiSecurity('cookie'),
    ApiHeader({ name: WORKSPACE_HEADER }),
    ApiExtension(NEEDS_EXTENSION, `Needs a signed-in ${either(roles)}${token}.${exporting}`),
  ];
}
