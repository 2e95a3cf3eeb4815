import { Refusal, SCOPES, type Role, type Scope } from '@waybill/contracts';

/**
 * Beyond the scopes, which a token can hold, three are for people only: `team` sees the members and leaves,
 * `tokens` makes API tokens, and `members` runs the workspace itself.
 */
export type Permission = Scope | 'export' | 'team' | 'tokens' | 'members';

/** Who a management request is from, and the workspace it acts in. */
export interface Caller {
  userId: string;
  name: string;
  workspaceId: string;
  role: Role;
  /** The network address that the request came from. */
  address?: string;
  /** The workspace's restricted forms that are not open to this caller. */
  hiddenFormIds?: readonly string[];
  /** Set for an API token, which can do only what both these and its maker's role allow. */
  scopes?: readonly Scope[];
}

const PERMISSIONS: Record<Role, Permission[]> = {
  owner: [...SCOPES, 'export', 'team', 'tokens', 'members'],
  manager: [...SCOPES, 'export', 'team', 'tokens'],
  viewer: ['read', 'export', 'team'],
};

export const NOT_FOR_TOKENS = 'An API token cannot do this. Sign in instead.';

function objection({ role, scopes }: Caller, permission: Permission): string | undefined {
  if (scopes && !scopes.some((scope) => scope === permission)) {
    const isScope = SCOPES.some((scope) => scope === permission);
    return isScope ? `This token does not have the "${permission}" scope.` : NOT_FOR_TOKENS;
  }
  if (PERMISSIONS[role].includes(permission)) return undefined;
  return scopes
    ? `The member who made this token is now a ${role}, and cannot do this.`
    : `A ${role} cannot do this. Ask the workspace's owner.`;
}

export function may(caller: Caller, permission: Permission): boolean {
  return objection(caller, permission) === undefined;
}

export function requirePermission(caller: Caller, permission: Permission): void {
  const reason = objection(caller, permission);
  if (reason) throw new Refusal(403, reason);
}
