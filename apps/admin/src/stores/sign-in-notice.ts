import { asRole, type SignedIn } from '@waybill/contracts';

/** What to tell someone who is looking at that workspace, when their sign-in was changed elsewhere. */
export function noticeOfChange(before: SignedIn, after: SignedIn, workspaceId?: string): string | undefined {
  if (after.user.id !== before.user.id) return `You are now signed in as ${after.user.email}`;
  const [was, is] = [before, after].map(({ workspaces }) => workspaces.find(({ id }) => id === workspaceId));
  if (!was) return undefined;
  if (!is) return `You are no longer a member of ${was.name}`;
  if (is.role !== was.role) return `You are now ${asRole(is.role)} of ${is.name}`;
  if (is.canExport !== was.canExport) return `You can ${is.canExport ? 'now' : 'no longer'} export responses`;
  return is.timeZone === was.timeZone ? undefined : `Times are now shown in ${is.timeZone}`;
}
