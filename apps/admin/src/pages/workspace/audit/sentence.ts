import { AUDIT_ACTIONS, type AuditAction, type AuditEntry } from '@waybill/contracts';
import { deliveries, plural } from '../../../format/numbers';

export interface Part {
  text: string;
  is?: 'actor' | 'form' | 'target';
}

/**
 * What follows the actor's name. The first wording whose blanks the entry can fill is used, and otherwise the action's
 * own words. A form or target that the wording does not place is added at the end.
 */
const WORDINGS: Partial<Record<AuditAction, string[]>> = {
  'account.password_reset': ['reset the password of {target}', 'reset their password'],
  'account.second_factor_removed': ['turned off the second factor of {target}'],
  'account.address_changed': ['changed the address of {target}'],
  'workspace.created': ['created the workspace {target}'],
  'workspace.deleted': ['deleted the workspace {target}'],
  'member.invited': ['invited {target}'],
  'member.invitation_withdrawn': ['withdrew the invitation of {target}'],
  'member.changed': ['changed what {target} may do'],
  'member.removed': ['removed {target} from the workspace'],
  'token.created': ['made the API token {target}'],
  'token.revoked': ['revoked the API token {target}'],
  'identity_key.created': ['made the identity key {target}'],
  'identity_key.removed': ['removed the identity key {target}'],
  'form.created': ['created the form {form}'],
  'form.changed': ['changed the settings of {form}'],
  'form.published': ['published version {version} of {form}', 'published {form}'],
  'form.pushed': ['pushed {form} from a file'],
  'form.detached': ['detached {form} from its file'],
  'form.access_changed': ['changed who can open {form}'],
  'form.retention_changed': ['changed how long {form} keeps responses'],
  'form.deleted': ['deleted the form {form}, with its responses and destinations'],
  'destination.created': ['added the destination {target} to {form}'],
  'destination.changed': ['changed the destination {target} of {form}'],
  'destination.secret_rotated': ['rotated the signing secret of {target}'],
  'destination.tested': ['sent a test to {target}'],
  'destination.removed': ['removed the destination {target} from {form}'],
  'connection.created': ['connected {target}'],
  'connection.changed': ['changed the connection {target}'],
  'connection.reconnected': ['reconnected {target}'],
  'connection.removed': ['removed the connection {target}'],
  'scheduler_webhook.created': ['added a webhook for {target}'],
  'scheduler_webhook.removed': ['removed the webhook for {target}'],
  'repair.retried': [
    'retried {deliveries} to {target}',
    'retried deliveries to {target}',
    'retried {deliveries}',
  ],
  'repair.dismissed': ['dismissed {deliveries} to {target}', 'dismissed the failed deliveries to {target}'],
  'repair.backfilled': ['sent past responses to {target}'],
  'repair.resent': ['sent a response of {form} again'],
  'repair.paused': ['paused {target}'],
  'repair.resumed': ['resumed {target}'],
  'repair.not_spam': ['took {responses} out of Spam'],
  'responses.imported': ['imported responses into {form}'],
  'responses.exported': ['exported responses of {form}'],
  'responses.erased': ['deleted {responses} from {form}'],
  'responses.expired': ['removed {responses} from {form} because of their age'],
};

const BLANK = /\{(\w+)\}/g;
/** The detail that each blank tells, which then needs no line of its own. */
const TELLS: Record<string, string> = { version: 'version', deliveries: 'count', responses: 'count' };

function fillingsOf({
  actor,
  form,
  target,
  details: { count, version },
}: AuditEntry): Record<string, Part | undefined> {
  const counted = typeof count === 'number';
  return {
    form: form ? { is: 'form', text: form.name ?? 'a deleted form' } : undefined,
    target: target?.name && target.id !== actor.id ? { is: 'target', text: target.name } : undefined,
    version: typeof version === 'number' ? { text: String(version) } : undefined,
    deliveries: counted ? { text: deliveries(count) } : undefined,
    responses: counted ? { text: plural(count, 'response') } : undefined,
  };
}

/** `told` lists the details that the sentence holds. */
export function sentenceOf(entry: AuditEntry): { parts: Part[]; told: string[] } {
  const { action, actor } = entry;
  const actorPart: Part = { is: 'actor', text: actor.name };
  // The entry names the account that was tried, whose owner may have had no part in it.
  if (action === 'account.sign_in_failed')
    return { parts: [{ text: 'Someone failed to sign in as ' }, actorPart, { text: '.' }], told: [] };

  const fillings = fillingsOf(entry);
  const blanksOf = (wording: string) => [...wording.matchAll(BLANK)].map(([, name = '']) => name);
  const label = (AUDIT_ACTIONS as Record<string, string>)[action] ?? action;
  let wording =
    WORDINGS[action]?.find((each) => blanksOf(each).every((name) => fillings[name])) ??
    label.replace(/^./, (first) => first.toLowerCase());
  if (fillings.target && !wording.includes('{target}')) wording += ' ({target})';
  if (fillings.form && !wording.includes('{form}')) wording += ' in {form}';
  const parts = ` ${wording}.`
    .split(BLANK)
    .flatMap((text, index) => (index % 2 ? (fillings[text] ?? []) : { text }));
  return { parts: [actorPart, ...parts], told: blanksOf(wording).flatMap((name) => TELLS[name] ?? []) };
}
