// The one transaction of a push.
import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '@waybill/audit';
import {
  DestinationEntity,
  FormPushEntity,
  lockName,
  lockRows,
  sql,
  type DestinationRecord,
  type Queries,
  type Vault,
} from '@waybill/database';
import { triggersWith } from '@waybill/domain';
import { writePushedForm } from '@waybill/forms';
import { requireConnection } from '../destinations/destination-checks';
import { nextKeyIndex } from '../destinations/destinations.service';
import { endThrottle } from '../engine/throttle';
import { pausedForNewSecret } from '../restoring/restored';
import { findBySlug, readRows, stampOf, type PushRecord } from './form-state';
import { undeliveredOf, type PushPlan } from './push-plan';
import type { ReadyDestination } from './push-record';
import { removalObstacles } from './push-report';
import { recordPush, type Pushed } from './record-push';

export interface ReadyPush {
  plan: PushPlan;
  actor: Actor;
  /** Whether its report lists a change. */
  changes: boolean;
  /** The definition as it is stored, when the draft is to be replaced. */
  draft: string | undefined;
  destinations: ReadyDestination[];
  record: PushRecord;
}

/** Takes the locks and reads the rows. Null unless everything is still as it was when the plan was made. */
async function lockAsPlanned(
  tx: Queries,
  vault: Vault,
  { plan, actor: { workspaceId } }: ReadyPush,
): Promise<Omit<Pushed, 'after'> | null> {
  const { formId, file, existing } = plan;
  await tx.query(lockName(`slug ${file.slug}`));
  await tx.query(sql`select 1 from forms where id = ${formId} ${lockRows('forms')}`);
  await tx.query(
    sql`select 1 from destinations where form_id = ${formId} order by id ${lockRows('destinations')}`,
  );
  const form = await findBySlug(tx, workspaceId, file.slug);
  if (!form) return existing ? null : { form, before: [] };
  const rows = await readRows(tx, form);
  const isAsPlanned =
    stampOf(vault, rows) === existing?.stamp &&
    removalObstacles(plan, await undeliveredOf(tx, formId)).length === 0;
  return isAsPlanned ? { form: { ...form }, before: rows.records.map((each) => ({ ...each })) } : null;
}

async function storeDestination(
  tx: Queries,
  vault: Vault,
  { plan, actor: { workspaceId } }: ReadyPush,
  { id, wanted, given, changed, setUp, config }: ReadyDestination,
  before: DestinationRecord | undefined,
): Promise<DestinationRecord> {
  const { config: _, secret, ...settings } = wanted;
  const kind = plan.workspace.kinds.named(wanted.kind);
  const triggers = triggersWith(kind.triggers(config), wanted.abandoned);
  const sealed = () => ({ sealedConfig: vault.seal(config) });
  if (setUp) await requireConnection(tx, workspaceId, kind, wanted.connectionId);
  if (!before) {
    const added = {
      ...settings,
      ...sealed(),
      triggers,
      id,
      formId: plan.formId,
      keyIndex: await nextKeyIndex(tx, plan.formId, wanted.kind),
      paused: given.paused ?? false,
      restored: null,
      heldUntil: null,
      heldSince: null,
      throttledUntil: null,
      throttledSince: null,
      throttledBy: null,
      holdStreak: 0,
      hanging: false,
      createdAt: Date.now(),
    };
    await tx.em.insert(DestinationEntity, { ...added });
    return added;
  }
  if (setUp || changed.includes('rateLimit')) await endThrottle(tx, id);
  const { paused } = given;
  const mended = setUp && { ...sealed(), ...pausedForNewSecret(before, setUp.secret) };
  const columns = { ...settings, triggers, ...(paused !== undefined && { paused }), ...mended };
  await tx.em.nativeUpdate(DestinationEntity, { id }, { ...columns });
  return { ...before, ...columns };
}

/** False, with nothing changed, when someone else's change came first. */
export async function storePush(tx: Queries, vault: Vault, push: ReadyPush): Promise<boolean> {
  const found = await lockAsPlanned(tx, vault, push);
  if (!found) return false;
  const { plan, actor, draft, record } = push;
  const { workspaceId, name: by } = actor;
  const { formId, existing, settings, file } = plan;
  const version = plan.publishes ? plan.version : undefined;
  await writePushedForm(tx, {
    id: formId,
    workspaceId,
    isNew: !existing,
    settings,
    closed: file.closed,
    draft,
    version,
    by,
  });
  const after: DestinationRecord[] = [];
  for (const destination of push.destinations) {
    const before = found.before.find(({ id }) => id === destination.id);
    after.push(await storeDestination(tx, vault, push, destination, before));
  }
  // Their rows go afterwards, in batches. From now on they queue and send nothing.
  if (plan.request.prune && plan.extra.length > 0) {
    const id = plan.extra.map((each) => each.record.id);
    await tx.em.nativeUpdate(DestinationEntity, { id }, { enabled: false, paused: true });
  }
  const isNewRecord = !isDeepStrictEqual(record, existing?.last) || draft !== undefined;
  if (isNewRecord) {
    await tx.em.nativeDelete(FormPushEntity, { formId });
    const sealedRecord = vault.seal(record);
    await tx.em.insert(FormPushEntity, {
      formId,
      slug: file.slug,
      pushedBy: by,
      pushedAt: Date.now(),
      sealedRecord,
    });
  }
  if (isNewRecord || push.changes) await recordPush(tx, actor, plan, { ...found, after });
  return true;
}
