// A push writes the entries that the same changes get by hand, so the log's filters find both.
import { record, type Actor } from '@waybill/audit';
import type { DestinationRecord, FormRecord, Queries } from '@waybill/database';
import { settingChanges } from '@waybill/forms';
import { FormDestinationsAudit } from '../destinations/form-destinations-audit';
import type { PushPlan } from './push-plan';

/** The rows that a push found under its lock, and the destinations as it left those of the file. */
export interface Pushed {
  form: FormRecord | null;
  before: DestinationRecord[];
  after: DestinationRecord[];
}

async function recordForm(tx: Queries, actor: Actor, plan: PushPlan, form: FormRecord | null): Promise<void> {
  const { formId, settings, file, version } = plan;
  const details = form && settingChanges(form, { ...settings, closed: file.closed });
  if (!details) await record(tx, actor, 'form.created', { formId });
  else if (Object.keys(details).length > 0) await record(tx, actor, 'form.changed', { formId, details });
  if (plan.publishes) await record(tx, actor, 'form.published', { formId, details: { version } });
}

async function recordDestinations(
  tx: Queries,
  actor: Actor,
  { workspace, planned, extra, request }: PushPlan,
  { before, after }: Pushed,
): Promise<void> {
  const found = new Map(before.map((each) => [each.id, each]));
  const added = after.filter(({ id }) => !found.has(id));
  const audit = new FormDestinationsAudit(workspace.kinds, [...before, ...added]);
  if (request.prune)
    for (const each of extra) await audit.record(tx, actor, 'destination.removed', each.record);
  for (const destination of after) {
    const was = found.get(destination.id);
    await (was ? audit.changed(tx, actor, was, destination) : audit.created(tx, actor, destination));
  }
  for (const { held, changed } of planned)
    if (held?.stored && changed.includes('secret'))
      await audit.record(tx, actor, 'destination.secret_rotated', held.record);
}

export async function recordPush(tx: Queries, actor: Actor, plan: PushPlan, pushed: Pushed): Promise<void> {
  const { formId, file, version, request, existing } = plan;
  const details = {
    slug: file.slug,
    version,
    force: request.force || undefined,
    prune: request.prune || undefined,
    draftDiscarded: (plan.replacesDraft && existing?.draft.unpublishedChanges) || undefined,
  };
  await record(tx, actor, 'form.pushed', { formId, details });
  await recordForm(tx, actor, plan, pushed.form);
  await recordDestinations(tx, actor, plan, pushed);
}
