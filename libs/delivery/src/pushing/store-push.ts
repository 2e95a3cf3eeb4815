// The one transaction of a push.
import { isDeepStrictEqual } from 'node:util';
import {
  DestinationEntity,
  FormPushEntity,
  lockName,
  lockRows,
  sql,
  type Queries,
  type Vault,
} from '@waybill/database';
import { triggersWith } from '@waybill/domain';
import { writePushedForm } from '@waybill/forms';
import { requireConnection } from '../destinations/destination-checks';
import { nextKeyIndex } from '../destinations/destinations.service';
import { endThrottle } from '../engine/throttle';
import { findBySlug, readRows, stampOf, type PushRecord } from './form-state';
import { undeliveredOf, type PushPlan } from './push-plan';
import type { ReadyDestination } from './push-record';
import { removalObstacles } from './push-report';

export interface ReadyPush {
  plan: PushPlan;
  workspaceId: string;
  by: string;
  /** The definition as it is stored, when the draft is to be replaced. */
  draft: string | undefined;
  destinations: ReadyDestination[];
  record: PushRecord;
}

/** Takes the locks, and tells whether everything is still as it was when the plan was made. */
async function isStillAsPlanned(
  tx: Queries,
  vault: Vault,
  { plan, workspaceId }: ReadyPush,
): Promise<boolean> {
  const { formId, file, existing } = plan;
  await tx.query(lockName(`slug ${file.slug}`));
  await tx.query(sql`select 1 from forms where id = ${formId} ${lockRows('forms')}`);
  await tx.query(
    sql`select 1 from destinations where form_id = ${formId} order by id ${lockRows('destinations')}`,
  );
  const form = await findBySlug(tx, workspaceId, file.slug);
  if (!form) return !existing;
  return (
    stampOf(vault, await readRows(tx, form)) === existing?.stamp &&
    removalObstacles(plan, await undeliveredOf(tx, formId)).length === 0
  );
}

async function storeDestination(
  tx: Queries,
  vault: Vault,
  { plan, workspaceId }: ReadyPush,
  { id, held, wanted, given, changed, setUp, config }: ReadyDestination,
): Promise<void> {
  const { config: _, secret, ...settings } = wanted;
  const kind = plan.workspace.kinds.named(wanted.kind);
  const triggers = triggersWith(kind.triggers(config), wanted.abandoned);
  const sealed = () => ({ sealedConfig: vault.seal(config) });
  if (setUp) await requireConnection(tx, workspaceId, kind, wanted.connectionId);
  if (!held) {
    await tx.em.insert(DestinationEntity, {
      ...settings,
      ...sealed(),
      triggers,
      id,
      formId: plan.formId,
      keyIndex: await nextKeyIndex(tx, plan.formId, wanted.kind),
      paused: given.paused ?? false,
      holdStreak: 0,
      hanging: false,
      createdAt: Date.now(),
    });
    return;
  }
  if (setUp || changed.includes('rateLimit')) await endThrottle(tx, id);
  const { paused } = given;
  const columns = { ...settings, triggers, ...(setUp && sealed()), ...(paused !== undefined && { paused }) };
  await tx.em.nativeUpdate(DestinationEntity, { id }, columns);
}

/** False, with nothing changed, when someone else's change came first. */
export async function storePush(tx: Queries, vault: Vault, push: ReadyPush): Promise<boolean> {
  if (!(await isStillAsPlanned(tx, vault, push))) return false;
  const { plan, workspaceId, by, draft, record } = push;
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
  for (const destination of push.destinations) await storeDestination(tx, vault, push, destination);
  // Their rows go afterwards, in batches. From now on they queue and send nothing.
  if (plan.request.prune && plan.extra.length > 0) {
    const id = plan.extra.map((each) => each.record.id);
    await tx.em.nativeUpdate(DestinationEntity, { id }, { enabled: false, paused: true });
  }
  if (!isDeepStrictEqual(record, existing?.last) || draft) {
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
  return true;
}
