import { Refusal, SCOPES, type Role, type Scope } from '@waybill/contracts';
import type { Flag } from '@waybill/database';

/**
 * Beyond the scopes, which a token can hold, three are for people only: `team` sees the members and leaves,
 * `tokens` makes API tokens, and `members` runs the workspace itself. `export` takes responses out in bulk.
 */
export type Permission = Scope | 'export' | 'team' | 'tokens' | 'members';

/** Who a management request is from, and the workspace it acts in. */
export interface Caller {
  userId: string;
  name: string;
  workspaceId: string;
  role: Role;
  /** False where exporting is withheld from the member, from the token or from its maker. */
  canExport?: boolean;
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

/** An owner always may, whatever was stored for them in another role. */
export function memberCanExport({ role, canExport }: { role: Role; canExport: Flag }): boolean {
  return role === 'owner' || Boolean(canExport);
}

export function refuseOwnerWithoutExport(role: Role, canExport: boolean | undefined): void {
  if (role === 'owner' && canExport === false)
    throw Refusal.invalidField('canExport', 'An owner can always export.');
}

/** The scope that a token needs for this, if a token can do it. */
export function scopeFor(permission: Permission): Scope | undefined {
  return permission === 'export' ? 'read' : SCOPES.find((scope) => scope === permission);
}

function objection({ role, scopes, canExport }: Caller, permission: Permission): string | undefined {
  if (scopes) {
    const scope = scopeFor(permission);
    if (!scope) return NOT_FOR_TOKENS;
    if (!scopes.includes(scope)) return `This token does not have the "${scope}" scope.`;
  }
  if (permission === 'export' && canExport === false)
    return scopes
      ? 'This token, or the member who made it, is not allowed to export responses.'
      : "You are not allowed to export responses. Ask the workspace's owner.";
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
